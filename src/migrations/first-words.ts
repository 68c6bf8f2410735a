// Where a log gives no ids, those of its chat and messages are made from their words or their places. Stored Save
// Points and collected files hold them, so they go on being made from what the first release read.
import type { LogMessage, Speech } from '../formats/types.js';

/** That release passed over asides and attachments, and took an injected prompt for the person's own. */
export function wordsForIds({ firstRead, isAside, injected, text }: Speech): string {
  return firstRead ?? (isAside ? '' : (injected ?? text));
}

export function timeForIds({ time, wasUndated }: LogMessage): number | null {
  return wasUndated ? null : time;
}

/** What is read now, with the ids of what was read then. */
export function withIdsOf<Said extends Speech>(first: Speech, said: Said): Said {
  const firstRead = wordsForIds(first);
  return firstRead === wordsForIds(said) ? said : { ...said, role: said.role ?? first.role, firstRead };
}

/** The id of the next message in a numbered chat. One that the first release passed over takes no number. */
export function nextPlace(messages: LogMessage[], said: Speech): string {
  const last = Number.parseInt(messages.at(-1)?.id ?? '-1', 10);
  return wordsForIds(said) === '' ? `${last}+${messages.length}` : String(last + 1);
}
