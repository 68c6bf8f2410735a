import { withoutEmphasis } from '../../../plugins/remark-savepoint/syntax.js';

const RULE = /^[ \t]*(?:```|~~~).*$|^[ \t|:]*[-=*_]{3,}[-=*_ \t|:]*$/gm;
const HEADING = /^[ \t]*#{1,6} +(.*[^\s.:!?])[.:]?[ \t]*$/gm;
const MARGIN = /^[ \t]*(?:> ?)*(?:#{1,6} +|[-*+] +(?:\[.\] )?)?/gm;
const LINK = /!?\[([^[\]]*)\]\([^()\s]*\)/g;

/** The words of a Markdown body. A brief gives it one line, in which headings and bullets would be only noise. */
export function plainWords(markdown: string): string {
  const lines = markdown.replace(RULE, '').replace(HEADING, '$1:').replace(MARGIN, '').replace(LINK, '$1').split('\n');
  return lines
    .map((line) => withoutEmphasis(line).replace(/`([^`]+)`/g, '$1'))
    .join(' ')
    .replace(/\s+/g, ' ')
    .trim();
}
