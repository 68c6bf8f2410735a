import downdoc from 'downdoc';
import { INCLUDED } from './sections.js';

/** The converter opens no file. What AsciiDoc would pass through as HTML is shown as code. */
export function asciidocAsMarkdown(text: string): string {
  return downdoc(text.replace(/^\+{4,}[ \t]*$/gm, '....').replace(/^include::.*\][ \t]*$/gm, INCLUDED));
}
