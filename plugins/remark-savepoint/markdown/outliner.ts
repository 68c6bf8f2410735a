// What Logseq keeps in a page's file and does not show as its text.
import { type Span, spanAt } from '../text/spans.js';
import type { Source } from './source.js';

export interface OutlinerMark extends Span {
  /** True where the app would show the words of another block or page. */
  isReference: boolean;
}

const BLOCK_ID = String.raw`\(\([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\)\)`;
const MARGIN = String.raw`^[ \t]*(?:[-*+] +)?`;
const MARK = new RegExp(
  [
    String.raw`(?<reference>\{\{embed [^{}\n]{1,400}\}\}|(?<!\]\()${BLOCK_ID})`,
    String.raw`${MARGIN}[\p{L}_][\p{L}\p{N}_./-]{0,63}::[ \t]+\S.*\n?`,
    String.raw`${MARGIN}:(?:logbook|properties):\s*?\n(?:.*\n){0,1000}?[ \t]*:end:.*\n?`,
    String.raw`${MARGIN}(?:CLOCK: \[\d{4}-.*|:logbook:)[^\S\n]*$\n?`,
    // The target of a link whose label stays.
    String.raw`(?<=\]\()${BLOCK_ID}`,
  ].join('|'),
  'gimu',
);
const SIGN_OF_MARK = /::[ \t]|\(\(|\{\{embed|:logbook:|:properties:|clock: /i;

/** Properties, drawers, clock times and references to blocks, in order. */
export function findOutlinerMarks({ text, fences, inlineCode, dialect }: Source): OutlinerMark[] {
  if ((dialect !== 'markdown' && dialect !== 'org') || !SIGN_OF_MARK.test(text)) return [];
  return Array.from(text.matchAll(MARK), ({ 0: written, index, groups }) => ({
    start: index,
    end: index + written.length,
    isReference: groups?.reference !== undefined,
  })).filter(({ start }) => !spanAt(fences, start) && !spanAt(inlineCode, start));
}
