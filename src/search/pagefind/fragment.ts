// Pagefind keeps each record's text in a fragment, and makes excerpts from it by counting words between spaces. What it
// indexed is folded and escaped, so the build stores the text as it was written instead, spaced so that the count still
// holds. The search page and a host's own Pagefind then read the same copy.
import type { StoredResult } from '../index-format.js';
import { type Chunk, onceForEachChunk } from '../lexicon.js';

export interface Fragment {
  content: string;
  result: Omit<StoredResult, 'sections'>;
  /** Where each passage is in `content`, in the order of `SECTIONS`. */
  passages: [label: string, start: number, end: number][][];
}

/** Counts as a space, between two words that were written without one. */
const SEAM = '\u200a';
/** Looks like a space and does not count as one. It stands beside a sign that is no word, such as a dash. */
const BLANK = '\u2800';
/** Invisible stand-ins for the marks that would clutter a host's excerpts. */
const STAND_INS = Object.entries({ '\n': `${BLANK}\u2060`, ' ': BLANK, '**': '\u2062', '`': '\u2063', '##': '\u2064' });

/** Makes a function that gives a passage's text with one stretch of spaces between any two of its words. */
export function passageSpacer(): (text: string, chunks: Chunk[]) => string {
  const withSeams = onceForEachChunk(({ written, tokens }) => {
    const pieces = tokens.map(({ start }, at) => written.slice(at && start, tokens[at + 1]?.start));
    // With a zero-width space in a fragment, Pagefind would count by those alone.
    return withStandIns((pieces.join(SEAM) || written).replace(/[\u200b\u2060-\u2064]/g, '\u200c'));
  });
  return (text, chunks) => {
    const gaps = text.replace(/[^\S\n ]/g, ' ').match(/\s+/g) ?? [];
    let isAfterWord = false;
    const spaced = chunks.map((chunk, at) => {
      const gap = gaps[at - 1] ?? '';
      const counts = isAfterWord && (chunk.tokens.length > 0 || chunk.written === '');
      isAfterWord ||= chunk.tokens.length > 0;
      return (counts ? gap : withStandIns(gap)) + withSeams(chunk);
    });
    return spaced.join('');
  };
}

function withStandIns(text: string): string {
  return STAND_INS.reduce((result, [mark, standIn]) => result.replaceAll(mark, standIn), text);
}

export function readFragment({ content, result, passages }: Fragment): StoredResult {
  const textAt = (start: number, end: number) =>
    STAND_INS.reduce(
      (text, [mark, standIn]) => text.replaceAll(standIn, mark),
      content.slice(start, end).replaceAll(SEAM, ''),
    );
  const sections = passages.map((list) => list.map(([label, start, end]) => ({ label, text: textAt(start, end) })));
  return { ...result, sections };
}
