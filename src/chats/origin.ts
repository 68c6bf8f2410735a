import { linesIn } from '../formats/shared/prose.js';
import type { Message, Origin } from './types.js';

/** The lines of its file on which ascending offsets into a message's text lie. */
export function linesAt({ text, origin }: Message, offsets: number[]): (number | null)[] {
  return linesIn({ text, ...origin }, offsets);
}

/** The path of a file, also when it is in a zip. */
export function nameOf({ path, member }: Origin): string {
  return member === null ? path : `${path}/${member}`;
}
