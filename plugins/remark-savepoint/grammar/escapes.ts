import { decodeHTMLStrict } from 'entities/decode';
import { prepareSource } from '../markdown/source.js';
import { replaceSpans } from '../text/spans.js';

/** Undoes the escaping that a tag's first character shows it to have been through. */
export function unescapeLike(firstCharacter: string, text: string): string {
  if (firstCharacter === '<') return text;
  const plain = firstCharacter === '&' ? decodeEntities(text) : text.replace(/\\([!-/:-@[-`{-~])/g, '$1');
  return replaceSpans(plain, prepareSource(plain, 'message').comments, () => '');
}

function decodeEntities(text: string): string {
  return decodeHTMLStrict(text).replaceAll('\u00A0', ' ').normalize('NFC');
}
