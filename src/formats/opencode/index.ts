// OpenCode has kept the same sessions, messages and parts as files, then in a database, and exports them as one object.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../../common/errors.js';
import { type Fields, fieldsOf, isFields, jsonIn, listOf, stringOf } from '../../common/json.js';
import { readSideFile } from '../../files/open.js';
import type { DatabaseFormat, Log, WholeFormat } from '../types.js';
import { readDatabase, TALK_TABLES } from './database.js';
import { fromWhole, inOrder, logOf } from './session.js';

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
    if (!messages.some(hasParts)) return logOf(fieldsOf(record.info), messages.map(fromWhole));
    const stored = messages.map(({ info, parts }) => ({ info: fieldsOf(info), parts: listOf(parts).map(fieldsOf) }));
    return logOf(fieldsOf(record.info), inOrder(stored));
  },

  tables: TALK_TABLES,
  readDatabase,
};

function isExport({ info, messages }: Fields): boolean {
  const isWhole = ({ id, type }: Fields) => typeof type === 'string' && stringOf(id)?.startsWith('msg_');
  return (
    isFields(info) &&
    listOf(messages)
      .map(fieldsOf)
      .some((message) => hasParts(message) || isWhole(message))
  );
}

function hasParts(message: Fields): boolean {
  return 'parts' in message;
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
  return logOf(sessions.find(({ id }) => id) ?? { id: part.sessionID }, isAlone ? [alone] : inOrder(messages));
}

/** An id from a file must not lead out of the storage. */
function nameOf(id: unknown): string {
  return stringOf(id)?.replace(/\W/g, '_') ?? '_';
}
