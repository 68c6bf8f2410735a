import { append, SILENCE } from '../formats/shared/messages.js';
import type { LogMessage, Speech } from '../formats/types.js';
import { withIdsOf } from './first-words.js';

/** What was said at some offset of a text. */
export type Placed<Said = Speech> = Said & { start: number; time: number | null };
export type Unnumbered = Placed<Speech & Pick<LogMessage, 'marks'>>;

/** Numbers what a text says as a release numbered what it read there. What only that release read keeps its number. */
export function numberAsReleased(present: Unnumbered[], released: Placed[]): Placed<LogMessage>[] {
  const formers = new Map(released.map((said) => [said.start, said]));
  const starts = new Set(present.map(({ start }) => start));
  const gone = released
    .filter(({ start }) => !starts.has(start))
    .map(({ start, time }): Unnumbered => ({ ...SILENCE, start, time, marks: [] }));
  const messages: Placed<LogMessage>[] = [];
  for (const said of [...present, ...gone].sort((a, b) => a.start - b.start)) {
    const former = formers.get(said.start);
    const wasUndated = former?.time === null && said.time !== null && { wasUndated: true as const };
    append(messages, { ...withIdsOf(former ?? SILENCE, said), ...wasUndated }, said.time, said.marks);
  }
  return messages;
}
