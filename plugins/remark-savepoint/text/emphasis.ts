import { WIKILINK, wikilinkText } from './wikilinks.js';

/** Code, which stays as it is, or a stretch in bold or italics. `2*3*4`, `src/**` and `__init__` are neither. */
const EMPHASIS =
  /`[^`]*`|(?<![^\s(])(\*{2,3}(?=[^\s*/])|^\*(?=[^\s*/.])|^_{1,2}(?=[^\s_]+ ))((?:(?!\1).){1,1000}?)(?<![\s/*])\1(?![^\s).,:;!?])/g;

const NOTE_MARKS = new RegExp(
  String.raw`\x60[^\x60]*\x60|(${WIKILINK})|(?<![\w=])==([^\s=][^=]{0,500})(?<! )==(?![\w=])`,
  'g',
);

/** A headline is shown as plain text, so the marks that made it bold, or a link to a note, would be shown too. */
export function withoutEmphasis(headline: string): string {
  return headline
    .replace(EMPHASIS, (written, _mark, inner?: string) => inner ?? written)
    .replace(NOTE_MARKS, (written, link?: string, marked?: string) =>
      link ? wikilinkText(link).trim() || written : (marked ?? written),
    );
}
