import { linesIn } from '../formats/shared/prose.js';
import type { Message } from './types.js';

export { nameOf } from '../formats/shared/origin.js';

/** The lines of its file on which ascending offsets into a message's text lie. */
export function linesAt({ text, origin }: Message, offsets: number[]): (number | null)[] {
  return linesIn({ text, ...origin }, offsets);
}
