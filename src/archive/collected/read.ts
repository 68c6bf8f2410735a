import { readFileSync } from 'node:fs';
import { errorCode, TrailError } from '../../common/errors.js';
import { parseJson } from '../../common/json.js';
import { displayPath } from '../../common/paths.js';
import type { PublishedConversation } from '../types.js';
import { type Collected, HEADER, headerSchema, lineSchema } from './schema.js';

/** Refuses the whole file if any of it is wrong: it may be the only copy, and half of it must not pass for all. */
export function readCollected(path: string): Collected {
  const [header = '', ...lines] = readLines(path);
  checkHeader(header, path);

  const collected: Collected = { lines: [header, ...lines].filter(Boolean), savepoints: [], conversations: [] };
  const trees = new Map<string, { conversation: PublishedConversation; ids: Set<string | null> }>();
  for (const [index, text] of lines.entries()) {
    if (text.trim() === '') continue;
    const line = index + 2;
    const item = lineSchema.safeParse(parseJson(text)).data;
    if (!item) throw damaged(path, line, 'this line is not a whole entry');

    if (item.type === 'savepoint') {
      collected.savepoints.push({ savepoint: item, line });
    } else if (item.type === 'conversation') {
      if (trees.has(item.id)) throw damaged(path, line, 'this conversation is listed twice');
      const conversation = { ...item, messages: [] };
      trees.set(item.id, { conversation, ids: new Set([null]) });
      collected.conversations.push({ conversation, line });
    } else {
      const tree = trees.get(item.conversation);
      if (!tree?.ids.has(item.parent) || tree.ids.has(item.id))
        throw damaged(path, line, 'this message is out of place');
      tree.ids.add(item.id);
      tree.conversation.messages.push(item);
    }
  }
  checkNothingIsMissing(collected, path);
  return collected;
}

/** A file that was cut or merged at a line break still parses, but its entries no longer all find each other. */
function checkNothingIsMissing({ savepoints, conversations }: Collected, path: string): void {
  const savepointIds = new Set(savepoints.map(({ savepoint }) => savepoint.id));
  const conversationIds = new Set(conversations.map(({ conversation }) => conversation.id));
  for (const { conversation, line } of conversations) {
    const { head, messages } = conversation;
    if (!messages.some(({ id }) => id === head)) throw damaged(path, line, 'this conversation has lost messages');
    const parts = messages.flatMap((message) => message.parts ?? []);
    if (parts.some((part) => 'savepoint' in part && !savepointIds.has(part.savepoint))) {
      throw damaged(path, line, 'this conversation has lost a savepoint; to remove one, list it in "hide"');
    }
  }
  for (const { savepoint, line } of savepoints) {
    if (
      savepoint.tellings.some(({ context, conversation }) => context !== 'none' && !conversationIds.has(conversation))
    ) {
      throw damaged(path, line, 'this savepoint has lost its text');
    }
  }
}

/** Git may have turned the line ends into CRLF, and an editor may have added a byte order mark. */
function readLines(path: string): string[] {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path)).split(/\r?\n/);
  } catch (error) {
    const code = errorCode(error);
    if (code?.startsWith('ERR_ENCODING')) throw damaged(path, 1, 'it is not UTF-8');
    throw new TrailError(
      `${displayPath(path)} cannot be read (${code}).`,
      'Check that it is a file that you may read.',
    );
  }
}

function checkHeader(text: string, path: string): void {
  const header = headerSchema.safeParse(parseJson(text)).data;
  if (!header) {
    throw new TrailError(
      `${displayPath(path)}:1: this file is damaged or was not written by "collect", so it was left as it is.`,
      'Restore it from git, or collect into another file with --into.',
    );
  }
  if (header.version > HEADER.version) {
    throw new TrailError(
      `${displayPath(path)}:1: this file has the newer format version ${header.version}, so it was left as it is.`,
      `Upgrade savepoint-trail: this release reads up to version ${HEADER.version}.`,
    );
  }
}

function damaged(path: string, line: number, problem: string): TrailError {
  return new TrailError(
    `${displayPath(path)}:${line}: the collected file is damaged (${problem}), so it was left as it is.`,
    'Mend that line, or restore the file from git.',
  );
}
