import { readFileSync } from 'node:fs';
import { errorCode, TrailError } from '../../common/errors.js';
import { parseJson } from '../../common/json.js';
import { displayPath } from '../../common/paths.js';
import type { Originals } from '../../store/originals.js';
import { joinEntries } from './join.js';
import { type Restored, withOriginals } from './originals.js';
import { type Collected, HEADER, headerSchema, lineSchema } from './schema.js';

/** Git's marks around a conflict. The part after `|||||||` is the common ancestor, which both sides have outdated. */
const CONFLICT_MARK = /^(?:<{7}|\|{7}|={7}|>{7})(?: |$)/;
const WHOLE_CONFLICTS = /^(?:<\|?=>)*$/;

/**
 * Refuses the whole file if any of it is wrong: it may be the only copy, and half of it must not pass for all.
 * What git has merged from two machines is not wrong, and both sides are kept.
 * @param originals With these, what was taken out of the file is put back.
 */
export function readCollected(path: string, originals?: Originals): Restored {
  const written = readLines(path).map((text, index) => ({ text, line: index + 1 }));
  const [header, ...lines] = withoutConflictMarks(written, path).filter(({ text }) => text.trim() !== '');
  const stored = keysInHeader(header?.text ?? '', path);

  const entries = lines.flatMap(({ text, line }) => {
    const value = parseJson(text);
    const entry = lineSchema.safeParse(value).data;
    if (entry) return [{ entry, line }];
    if (!headerSchema.safeParse(value).success) throw damaged(path, line, 'this line is not a whole entry');
    // Two machines that each began the file have a header each.
    stored.push(...keysInHeader(text, path));
    return [];
  });
  const joined = joinEntries(entries, (line) => damaged(path, line, 'this message is out of place'));
  const collected = {
    ...joined,
    stored: [...new Set(stored)],
    lines: written.map(({ text }) => text).filter(Boolean),
    conflictLine: written.find(({ text }) => CONFLICT_MARK.test(text))?.line ?? null,
  };
  checkNothingIsMissing(collected, path);
  return withOriginals(collected, entries, originals);
}

function withoutConflictMarks<Line extends { text: string; line: number }>(lines: Line[], path: string): Line[] {
  const marks = lines.filter(({ text }) => CONFLICT_MARK.test(text));
  if (!WHOLE_CONFLICTS.test(marks.map(({ text }) => text[0]).join(''))) {
    throw damaged(path, marks[0]?.line ?? 1, 'the marks of this conflict are not all there');
  }
  let lastMark = '';
  return lines.filter(({ text }) => {
    if (!CONFLICT_MARK.test(text)) return lastMark !== '|';
    lastMark = text.charAt(0);
    return false;
  });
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

function keysInHeader(text: string, path: string): string[] {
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
  return header.stored ?? [];
}

function damaged(path: string, line: number, problem: string): TrailError {
  return new TrailError(
    `${displayPath(path)}:${line}: the collected file is damaged (${problem}), so it was left as it is.`,
    'Mend that line, or restore the file from git.',
  );
}
