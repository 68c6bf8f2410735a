import { replaceSpans, withoutEmphasis } from '../../../plugins/remark-savepoint/syntax.js';
import { shortened } from '../../common/wording.js';
import type { ParsedText } from '../../tags/parse-text.js';

/** Stands where a record would take in another file. */
export const INCLUDED = '(An included file is left out here.)';

const MAX_SUMMARY = 600;
/** A shorter first paragraph rarely says what was decided. */
const MIN_SUMMARY = 80;

const CODE = '\n\n`\n\n';
/** Code, a table or HTML. */
const NOT_PROSE = /^\n*(?: {4}|\t| *[|<]|`$)/;

export interface RecordSection {
  /** Empty for what stands above the first heading. */
  title: string;
  level: number;
  start: number;
  contentStart: number;
  /** Up to the next heading, with its code blocks emptied. */
  text: string;
}

export function sectionsOf({ text, headings, fences }: ParsedText): RecordSection[] {
  const all = [{ title: '', level: 0, start: 0, end: 0 }, ...headings];
  const prose = replaceSpans(text, fences, ({ start, end }) => CODE.padEnd(end - start, '\n').slice(0, end - start));
  return all.map(({ title, level, start, end }, index) => ({
    title: withoutEmphasis(title).replace(/\s*[:#]+$/, ''),
    level,
    start,
    contentStart: end,
    text: prose.slice(end, all[index + 1]?.start),
  }));
}

/** A section, and those below it. */
export function subsectionsOf(section: RecordSection, sections: RecordSection[]): RecordSection[] {
  const following = sections.slice(sections.indexOf(section) + 1);
  const next = following.findIndex(({ level }) => level <= section.level);
  return [section, ...(next === -1 ? following : following.slice(0, next))];
}

/** The opening of some sections as one line: the first paragraph, and whatever that only leads up to. */
export function summaryOf(texts: string[]): string | null {
  let summary = '';
  for (const block of texts.flatMap((text) => text.split(/\n\s*\n/))) {
    if (NOT_PROSE.test(block) && summary !== '') break;
    if (NOT_PROSE.test(block)) continue;
    const items = block
      .split(/^\s*(?:[-*+]|\d+[.)]) /m)
      .map(plainText)
      .filter(Boolean);
    summary =
      `${summary} ${items.map((item, at) => (at === items.length - 1 || /[.:;,!?]$/.test(item) ? item : `${item};`)).join(' ')}`.trim();
    const isEnough = summary.length >= MIN_SUMMARY || /^Chosen option.*because/i.test(summary);
    if (isEnough && !/(?::|because|\bthat)$/.test(summary)) break;
  }
  return shortened(summary.replace(/:$/, '…'), MAX_SUMMARY) || null;
}

/** A line of Markdown as its words. */
export function plainText(markdown: string): string {
  const unlinked = markdown.replace(/!\[[^\]]*\]\([^)]*\)/g, '').replace(/\[([^\]]*)\](?:\([^)]*\)|\[[^\]]*\])/g, '$1');
  return withoutEmphasis(unlinked.replace(/\s+/g, ' ').trim()).replaceAll('`', '');
}
