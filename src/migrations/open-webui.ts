import { groupBy } from '../common/group.js';
import type { Fields } from '../common/json.js';
import type { Log } from '../formats/types.js';
import { wordsForIds } from './first-words.js';

/** The first release read an older export as a plain list, so the messages of its first branch keep their numbers. */
export function withListNumbers(record: Fields, log: Log): Log {
  if (!('messages' in record)) return log;
  const children = groupBy(log.messages, ({ parent }) => parent);
  const numbers = new Map<string, string>();
  for (let message = children.get(null)?.[0]; message; message = children.get(message.id)?.[0]) {
    if (wordsForIds(message) !== '') numbers.set(message.id, String(numbers.size));
  }
  const idOf = (id: string) => numbers.get(id) ?? id;
  const messages = log.messages.map((one) => ({ ...one, id: idOf(one.id), parent: one.parent && idOf(one.parent) }));
  return { ...log, messages, leaf: log.leaf && idOf(log.leaf) };
}
