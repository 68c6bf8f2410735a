import { type Match, splitAtMatches } from '../../../search/highlight.js';
import { create } from '../../shared/browser/dom.js';

/** A text in pieces, with each match in a `<mark>`. */
export function withMarks(text: string, matches: Pick<Match, 'start' | 'end'>[]): (HTMLElement | string)[] {
  return splitAtMatches(text, matches).map((piece, index) => (index % 2 ? create('mark', {}, piece) : piece));
}
