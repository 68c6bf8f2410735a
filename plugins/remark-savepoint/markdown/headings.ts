import { byStart, type Span, spanAt } from '../text/spans.js';
import { isClosed } from './blocks.js';
import type { Dialect } from './dialect.js';
import type { Source } from './source.js';

export interface Heading extends Span {
  level: number;
  title: string;
}

// An outliner such as Logseq writes its headings in list items.
const HASHES = String.raw`^(?: {0,3}|[ \t]*[-*+] )(?<marks>#{1,6})(?:[ \t](?<title>.*))?$`;
const EQUALS = String.raw`^(?<marks>={1,6}) (?<title>\S.*)$`;
const underlined = (characters: string) =>
  String.raw`^(?<title>\S.*)\n(?<rule>=|[${characters}](?=\S))\k<rule>*[ \t]*$`;

const MARKDOWN = [HASHES, underlined('-')];
const FORMS: Record<Dialect, string[]> = {
  markdown: [...MARKDOWN, EQUALS.replace('1,6', '2,6')],
  message: MARKDOWN,
  org: [String.raw`^(?<marks>\*+) (?<title>.*)$`],
  asciidoc: [HASHES, EQUALS, underlined('-~^+')],
  rst: [HASHES, underlined('-~^+"*#`\'')],
};

/** The headings of a text, in order. Comments and fences hold none. A tag's `#` line is listed too. */
export function findHeadings({ text, fences, dialect }: Source): Heading[] {
  // A fence that never closes must not join all that follows it into one section.
  const closed = fences.filter(isClosed);
  return FORMS[dialect]
    .flatMap((form) => [...text.matchAll(new RegExp(form, 'gm'))])
    .filter(({ index }) => !spanAt(closed, index))
    .map(({ 0: written, index, groups: { marks, rule, title = '' } = {} }) => ({
      start: index,
      end: index + written.length,
      level: marks?.length ?? (rule === '=' ? 1 : 2),
      title: title.trim(),
    }))
    .sort(byStart);
}
