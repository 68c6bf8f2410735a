// Version 1 has the tables `session`, `message` and `part`, and version 2 has `session_v2` and `session_message`.
// An upgrade copies the sessions and leaves the old tables, to which version 1 may go on writing.
import { groupBy } from '../../common/group.js';
import { type Fields, jsonIn, numberOf, stringOf } from '../../common/json.js';
import type { Database } from '../../files/database.js';
import type { DatabaseFormat, Log } from '../types.js';
import { createdAt, fromWhole, inOrder, logOf, type Stored } from './session.js';

/** Other tables of this file hold accounts' tokens. */
export const TALK_TABLES = ['part', 'session_message'];

export const readDatabase: DatabaseFormat['readDatabase'] = function* (database, account, isWanted) {
  const sessions = new Set<unknown>();
  for (const table of TALK_TABLES) {
    for (const { session_id, data } of database.rows(table, `WHERE ${isWanted('data')}`)) {
      sessions.add(session_id);
      account(data);
    }
  }
  const [upgrade] = [...database.rows('kv', "WHERE key = 'migration.v1-v2'")];
  for (const id of sessions) yield sessionIn(database, id, upgrade);
};

function sessionIn(database: Database, id: unknown, upgrade: Fields | undefined): Log {
  const [[old], [present]] = [
    [...database.rows('session', 'WHERE id = ?', id ?? '')],
    [...database.rows('session_v2', 'WHERE id = ?', id ?? '')],
  ];
  const { parent_id, revert, ...session } = present ?? old ?? {};
  const about = { ...session, id, parentID: parent_id, revert: jsonIn(revert) };
  if (!present) {
    if (wasCopied(String(id), old, upgrade)) return logOf(about, []);
    const messages = messagesInParts(database, id);
    return logOf(about, messages.length > 0 ? messages : wholeMessages(database, id));
  }
  const messages = wholeMessages(database, id);
  const known = new Set(messages.map(({ info }) => info.id));
  const later = messagesInParts(database, id).filter(
    (message) => !known.has(message.info.id) && Number(createdAt(message)) > numberOf(upgrade?.time_updated),
  );
  return { ...logOf(about, [...messages, ...later]), hadNoFolder: !old && database.has('part') };
}

/** Version 2 deletes a session only from its own tables. So one that was copied, and is not there, was deleted. */
function wasCopied(id: string, session: Fields | undefined, upgrade: Fields | undefined): boolean {
  if (!upgrade || numberOf(session?.time_updated) > numberOf(upgrade.time_updated)) return false;
  const { phase, cursor } = jsonIn(upgrade.value);
  // The copy goes from the highest id down.
  const reached = stringOf(cursor);
  return phase !== 'sessions' || (reached !== null && id >= reached);
}

function* rowsOf(database: Database, table: string, session: unknown): Iterable<Fields> {
  const rows = session === undefined ? database.rows(table) : database.rows(table, 'WHERE session_id = ?', session);
  // A tool's output is most of a session, and is let go at once.
  for (const { data, ...row } of rows) yield { ...row, ...jsonIn(data), state: undefined };
}

function messagesInParts(database: Database, session: unknown): Stored[] {
  const parts = groupBy(rowsOf(database, 'part', session), ({ message_id }) => message_id);
  const infos = new Map([...rowsOf(database, 'message', session)].map((info) => [info.id, info]));
  return inOrder([...parts].map(([id, own]) => ({ info: infos.get(id) ?? { id, role: 'assistant' }, parts: own })));
}

function wholeMessages(database: Database, session: unknown): Stored[] {
  const messages = Array.from(rowsOf(database, 'session_message', session), (row) => {
    const { info, parts } = fromWhole(row);
    return { info, parts: parts.filter(({ type }) => type !== 'tool') };
  });
  return messages.sort(
    (a, b) => numberOf(a.info.seq) - numberOf(b.info.seq) || Number(createdAt(a)) - Number(createdAt(b)),
  );
}
