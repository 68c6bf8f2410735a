import type { SourceLog } from '../formats/types.js';
import type { Conversation, Message } from './types.js';

/** Each call that added a savepoint, with the last message before it in its file. */
export function callsAmong(logs: SourceLog[], messages: Message[]): Pick<Conversation, 'calls'> {
  const calls = logs.flatMap(({ calls = [], file }) =>
    calls.flatMap((call) => {
      const before = ({ origin: { path, marks }, time }: Message) => {
        const line = marks[0]?.line ?? null;
        // A whole session may be one record, and then only the times show the order.
        const isEarlier =
          line === call.line
            ? call.time === null || !(Date.parse(time ?? '') > call.time)
            : (line ?? 0) < (call.line ?? 0);
        return path === file.path && isEarlier;
      };
      const message = messages.findLast(before);
      return message ? { ...call, message: message.id, path: file.path } : [];
    }),
  );
  return calls.length > 0 ? { calls } : {};
}
