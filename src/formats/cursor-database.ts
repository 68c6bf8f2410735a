import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../common/errors.js';
import { type Fields, fieldsOf, jsonIn, listOf, stringOf } from '../common/json.js';
import { type Database, withDatabase } from '../files/database.js';
import { readSideFile } from '../files/open.js';
import { queryIn, replyIn } from './shared/injected.js';
import { asInjected, inOneLine, SILENCE, speech } from './shared/messages.js';
import { timeOf } from './shared/time.js';
import { workspaceFolder } from './shared/workspace.js';
import type { DatabaseFormat, Omission, Speech } from './types.js';

/** `ItemTable` also holds sign-in tokens, and so is asked only for the keys that list chats. */
const TABLE = 'cursorDiskKV';
const [PERSON, MODEL] = [1, 2];
const TOOL_CALL = 15;

/** Cursor's `state.vscdb`, where a chat is a "composer" and a message is a "bubble". */
export const cursorDatabase: DatabaseFormat = {
  name: 'cursor',
  tool: 'Cursor',
  places: ['$APP_SETTINGS/Cursor/User/globalStorage/state.vscdb'],
  tables: [TABLE],
  *readDatabase(database, account, isWanted) {
    const sessions = new Set<string>();
    for (const prefix of ['composerData', 'bubbleId']) {
      for (const { key, value } of rowsUnder(database, prefix, `AND ${isWanted('value')}`)) {
        sessions.add(String(key).split(':')[1] ?? '');
        account(value);
      }
    }
    let folders: Map<unknown, string | null> | undefined;
    const headers = sessions.size > 0 ? headersBySession(database) : undefined;
    for (const session of sessions) {
      const header = headers?.get(session) ?? {};
      if (header.isSubagent || header.subagentInfo) continue;
      const [row] = [...database.rows(TABLE, 'WHERE key = ?', `composerData:${session}`)];
      const chat = jsonIn(row?.value);
      const messages = bubblesOf(database, session, row && chat).map((bubble, index) => ({
        id: `${session} ${stringOf(bubble.bubbleId) ?? index}`,
        ...speechOf(bubble),
        time: timeOf(bubble.createdAt) ?? sendingTimeOf(fieldsOf(bubble.timingInfo)),
        marks: [],
      }));
      const named = folderIn(chat);
      if (!named) folders ??= foldersBySession(database.path);
      const folder = named ?? folders?.get(session);
      yield {
        messages: inOneLine(messages),
        session,
        leaf: messages.at(-1)?.id,
        title: stringOf(chat.name) ?? stringOf(header.name),
        folder: folder ?? folderIn(header),
        hadNoFolder: !folder,
        updated: timeOf(chat.lastUpdatedAt),
      };
    }
  },
};

/** From version 3.0 one key lists every chat, and later a table does. */
function headersBySession(database: Database): Map<unknown, Fields> {
  const [list] = [...database.rows('ItemTable', "WHERE key = 'composer.composerHeaders'")];
  const rows = [...database.rows('composerHeaders')].map(({ value, ...row }): Fields => ({ ...jsonIn(value), ...row }));
  const headers = [...listOf(jsonIn(list?.value).allComposers).map(fieldsOf), ...rows];
  return new Map(headers.map((header) => [header.composerId, header]));
}

/** Some versions count the start from the opening of the window, and not from 1970. */
function sendingTimeOf({ clientStartTime, clientRpcSendTime }: Fields): number | null {
  return timeOf([clientStartTime, clientRpcSendTime].find((time) => Number(time) > Date.UTC(2020, 0)));
}

function folderIn({ workspaceIdentifier }: Fields): string | null {
  return stringOf(fieldsOf(fieldsOf(workspaceIdentifier).uri).fsPath);
}

function rowsUnder(database: Database, prefix: string, condition = ''): Iterable<Fields> {
  return database.rows(TABLE, `WHERE key > ? AND key < ? ${condition}`, `${prefix}:`, `${prefix};`);
}

/** In the chat's order. A bubble that the chat does not list was taken back, unless the list itself is lost. */
function bubblesOf(database: Database, session: string, chat: Fields | undefined): Fields[] {
  if (chat?.subagentInfo) return [];
  if (listOf(chat?.conversation).length > 0) return listOf(chat?.conversation).map(fieldsOf);
  const bubbles = new Map<unknown, Fields>();
  for (const { key, value } of rowsUnder(database, `bubbleId:${session}`, 'ORDER BY rowid')) {
    // A tool's output is most of a bubble, and is let go at once.
    const { type, text, capabilityType, isThought, isSimulatedMsg, images, createdAt, timingInfo } = jsonIn(value);
    const said = { type, text, capabilityType, isThought, isSimulatedMsg, images, timingInfo };
    const bubbleId = String(key).split(':')[2];
    bubbles.set(bubbleId, { bubbleId, ...said, ...(createdAt ? { createdAt } : {}) });
  }
  if (!chat) return [...bubbles.values()];
  return listOf(chat.fullConversationHeadersOnly)
    .map(fieldsOf)
    .map((header) => ({ ...header, ...bubbles.get(header.bubbleId) }));
}

function speechOf({ type, text, capabilityType, isThought, isSimulatedMsg, images }: Fields): Speech {
  if (typeof text !== 'string' || capabilityType === TOOL_CALL || isThought) return SILENCE;
  if (type !== PERSON && type !== MODEL) return SILENCE;
  const pictures = listOf(images).map((): Omission => 'Image');
  const said = type === PERSON ? speech('user', queryIn(text), pictures) : speech('assistant', replyIn(text));
  // Cursor writes these itself, as when a task in the background ends.
  return isSimulatedMsg ? asInjected(said) : said;
}

/** Before version 3.12, each workspace listed its chats in a database of its own, under this one key. */
function foldersBySession(path: string): Map<unknown, string | null> {
  const storage = join(path, '../../workspaceStorage');
  const workspaces = (attempt(() => readdirSync(storage)) ?? []).map((name) => join(storage, name));
  const listIn = (database: Database) => [...database.rows('ItemTable', "WHERE key = 'composer.composerData'")];
  return new Map(
    workspaces.flatMap((workspace) => {
      const [row] = attempt(() => withDatabase(join(workspace, 'state.vscdb'), listIn)) ?? [];
      const folder = workspaceFolder(workspace, readSideFile);
      return listOf(jsonIn(row?.value).allComposers).map((chat) => [fieldsOf(chat).composerId, folder] as const);
    }),
  );
}
