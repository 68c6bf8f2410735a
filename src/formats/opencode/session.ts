import { type Fields, fieldsOf, listOf, stringOf } from '../../common/json.js';
import { byText } from '../../common/order.js';
import { withoutInjected } from '../shared/injected.js';
import { inOneLine, joinBlocks, omissionsIn, SILENCE, speech, textBlocks } from '../shared/messages.js';
import { timeOf } from '../shared/time.js';
import type { Log, Speech } from '../types.js';

/** A message as version 1 keeps it, with its parts in order. */
export interface Stored {
  info: Fields;
  parts: Fields[];
}

/** Version 2 keeps a message whole. Its other types, such as `synthetic`, `shell` and `compaction`, are machinery. */
export function fromWhole({ type, text, files, content, ...info }: Fields): Stored {
  const uploads = listOf(files).map((file) => ({ type: 'file', mime: fieldsOf(file).mime }));
  const parts = type === 'user' ? [{ type: 'text', text }, ...uploads] : listOf(content).map(fieldsOf);
  return { info: { ...info, role: type }, parts };
}

/** Version 1 gives messages and parts no place, but ids that rise. */
export function inOrder(stored: Stored[]): Stored[] {
  const idOf = ({ id }: Fields) => stringOf(id) ?? '';
  return byText(stored, ({ info }) => idOf(info))
    .sort((a, b) => (createdAt(a) ?? 0) - (createdAt(b) ?? 0))
    .map(({ info, parts }) => ({ info, parts: byText(parts, idOf) }));
}

export function createdAt({ info }: Stored): number | null {
  return timeOf(fieldsOf(info.time).created ?? info.time_created);
}

export function logOf({ id, title, directory, location, parentID, revert }: Fields, stored: Stored[]): Log {
  const messages = (parentID ? [] : stored).map((message, index) => ({
    id: stringOf(message.info.id) ?? `#${index}`,
    ...speechOf(message),
    time: createdAt(message),
    marks: [],
  }));
  const undone = messages.findIndex((message) => message.id === fieldsOf(revert).messageID);
  const leaf = messages[(undone === -1 ? messages.length : undone) - 1]?.id ?? null;
  return {
    messages: inOneLine(messages),
    session: stringOf(id),
    title: stringOf(title),
    folder: stringOf(directory) ?? stringOf(fieldsOf(location).directory),
    leaf,
  };
}

function speechOf({ info: { role, summary }, parts }: Stored): Speech {
  if (role !== 'user' && (role !== 'assistant' || summary === true)) return SILENCE;
  const shown = parts.filter(({ type, synthetic, ignored }) => type && !synthetic && !ignored);
  const files = shown.filter(({ type }) => type === 'file').map(({ mime }) => ({ type: mime ?? 'file' }));
  return speech(role, withoutInjected(joinBlocks(textBlocks(shown))), omissionsIn(files));
}
