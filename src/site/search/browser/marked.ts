import { splitAtMatches, type TermMatch } from '../../../search/highlight.js';
import { create } from '../../shared/browser/dom.js';

/** A text in pieces, with each match in a `<mark>`. */
export function withMarks(text: string, matches: Pick<TermMatch, 'start' | 'end'>[]): (HTMLElement | string)[] {
  return splitAtMatches(text, matches).map((piece, index) => (index % 2 ? create('mark', {}, piece) : piece));
}
