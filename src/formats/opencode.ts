// OpenCode has kept the same sessions, messages and parts as files, then in a database, and exports them as one object.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../common/errors.js';
import { groupBy } from '../common/group.js';
import { type Fields, fieldsOf, isFields, jsonIn, listOf, stringOf } from '../common/json.js';
import { byText } from '../common/order.js';
import type { Database } from '../files/database.js';
import { readSideFile } from '../files/open.js';
import { withoutInjected } from './shared/injected.js';
import { inOneLine, joinBlocks, omissionsIn, SILENCE, speech, textBlocks } from './shared/messages.js';
import { timeOf } from './shared/time.js';
import type { DatabaseFormat, Log, Speech, WholeFormat } from './types.js';

interface Stored {
  info: Fields;
  parts: Fields[];
}

export const openCode: WholeFormat & DatabaseFormat = {
  name: 'opencode',
  tool: 'OpenCode',
  places: ['$XDG_DATA_HOME/opencode', '~/.local/share/opencode'].flatMap((home) => [
    `${home}/opencode.db`,
    `${home}/storage/part`,
  ]),

  recognises: (record) => isExport(record) || ('sessionID' in record && 'messageID' in record && 'type' in record),
  sharedIds: ({ info }) => [stringOf(fieldsOf(info).id)],
  read(record, path) {
    if (!isExport(record)) return sessionOfPart(record, path);
    const messages = listOf(record.messages).map(fieldsOf);
    return logOf(
      fieldsOf(record.info),
      messages.map(({ info, parts }) => ({ info: fieldsOf(info), parts: listOf(parts).map(fieldsOf) })),
    );
  },

  // Other tables of this file hold accounts' tokens.
  tables: ['part'],
  *readDatabase(database, account, isWanted) {
    const sessions = new Set<unknown>();
    for (const table of ['part', 'session_message']) {
      for (const { session_id, data } of database.rows(table, `WHERE ${isWanted('data')}`)) {
        sessions.add(session_id);
        account(data);
      }
    }
    for (const id of sessions) {
      const [{ parent_id, revert, ...session } = {}] = [...database.rows('session', 'WHERE id = ?', id ?? '')];
      yield logOf({ ...session, id, parentID: parent_id, revert: jsonIn(revert) }, messagesIn(database, id));
    }
  },
};

function isExport({ info, messages }: Fields): boolean {
  return isFields(info) && listOf(messages).some((message) => 'parts' in fieldsOf(message));
}

function messagesIn(database: Database, session: unknown): Stored[] {
  function* rowsOf(table: string): Iterable<Fields> {
    const rows = session === undefined ? database.rows(table) : database.rows(table, 'WHERE session_id = ?', session);
    // A tool's output is most of a session, and is let go at once.
    for (const { data, ...row } of rows) yield { ...row, ...jsonIn(data), state: undefined };
  }
  const parts = groupBy(rowsOf('part'), ({ message_id }) => message_id);
  const infos = new Map([...rowsOf('message')].map((info) => [info.id, info]));
  if (parts.size > 0)
    return [...parts].map(([id, own]) => ({ info: infos.get(id) ?? { id, role: 'assistant' }, parts: own }));
  // The newest table has each message whole in one row.
  return [...rowsOf('session_message')].map((row) => ({
    info: { ...row, role: row.type },
    parts: row.type === 'user' ? [{ type: 'text', text: row.text }] : listOf(row.content).map(fieldsOf),
  }));
}

/** In `storage/`, each record is a file, and the rest of a part's session is found by the names of the folders. */
function sessionOfPart(part: Fields, path: string): Log {
  const storage = join(path, '../../..');
  const namesIn = (...steps: string[]) => attempt(() => readdirSync(join(storage, ...steps))) ?? [];
  const recordAt = (...steps: string[]) => jsonIn(readSideFile(join(storage, ...steps)));
  const recordsIn = (kind: string, id: unknown) =>
    namesIn(kind, nameOf(id)).map((name) => recordAt(kind, nameOf(id), name));

  const sessions = namesIn('session').map((project) => recordAt('session', project, `${nameOf(part.sessionID)}.json`));
  const messages = recordsIn('message', part.sessionID).map((info) => ({ info, parts: recordsIn('part', info.id) }));
  const isAlone = !messages.some(({ info }) => info.id === part.messageID);
  const alone = { info: { id: part.messageID, role: 'assistant' }, parts: [part] };
  return logOf(sessions.find(({ id }) => id) ?? { id: part.sessionID }, isAlone ? [alone] : messages);
}

/** An id from a file must not lead out of the storage. */
function nameOf(id: unknown): string {
  return stringOf(id)?.replace(/\W/g, '_') ?? '_';
}

function logOf({ id, title, directory, parentID, revert }: Fields, stored: Stored[]): Log {
  const messages = byText(parentID ? [] : stored, ({ info }) => stringOf(info.id) ?? '')
    .map(({ info, parts }, index) => ({
      id: stringOf(info.id) ?? `#${index}`,
      ...speechOf(info, parts),
      time: timeOf(fieldsOf(info.time).created ?? info.time_created),
      marks: [],
    }))
    .sort((a, b) => (a.time ?? 0) - (b.time ?? 0));
  const undone = messages.findIndex((message) => message.id === fieldsOf(revert).messageID);
  const leaf = messages[(undone === -1 ? messages.length : undone) - 1]?.id ?? null;
  return {
    messages: inOneLine(messages),
    session: stringOf(id),
    title: stringOf(title),
    folder: stringOf(directory),
    leaf,
  };
}

function speechOf({ role, summary }: Fields, parts: Fields[]): Speech {
  if (role !== 'user' && (role !== 'assistant' || summary === true)) return SILENCE;
  const shown = byText(parts, ({ id }) => stringOf(id) ?? '').filter(
    ({ type, synthetic, ignored }) => type && !synthetic && !ignored,
  );
  const files = shown.filter(({ type }) => type === 'file').map(({ mime }) => ({ type: mime ?? 'file' }));
  return speech(role, withoutInjected(joinBlocks(textBlocks(shown))), omissionsIn(files));
}
