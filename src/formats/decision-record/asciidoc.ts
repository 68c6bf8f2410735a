import downdoc from 'downdoc';
import { INCLUDED } from './sections.js';

/** The title, the authors and the revision, as in `v0.1, 19.08.2020`. An attribute or a blank line follows them. */
const HEADER = /^(?<title>= .+\n)(?<authors>\p{L}[^:\n]*\n)(?<revision>v?\d.*\n)?(?=:|[ \t]*\n)/mu;

/** The converter opens no file. What AsciiDoc would pass through as HTML is shown as code. */
export function asciidocAsMarkdown(text: string): string {
  return downdoc(text.replace(/^\+{4,}[ \t]*$/gm, '....').replace(/^include::.*\][ \t]*$/gm, INCLUDED));
}

/** The converter knows only the plainest authors and dates, and would show the rest of the header as text. */
export function withHeaderAsAttributes(text: string): string {
  const { 0: header = '', groups: { title, authors = '', revision = '' } = {}, index = 0 } = HEADER.exec(text) ?? {};
  const isFollowedByAttribute = text[index + header.length] === ':';
  if (!header || !(revision || isFollowedByAttribute || authors.includes('@'))) return text;
  const [, number = '', date = ''] = /^(?:v?([^,\s]+)(?:,|(?<=^v.*)))?\s*([^:\n]*)/.exec(revision) ?? [];
  const names = authors.replace(/\s*<[^<>]*>/g, '').trim();
  const attributes = Object.entries({ author: names, authors: names, revnumber: number, revised: date })
    .filter(([, value]) => value)
    .map(([name, value]) => `:${name}: ${value}\n`);
  return text.replace(header, () => title + attributes.join('')).replaceAll('{revdate}', date || '{revdate}');
}
