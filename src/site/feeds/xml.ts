import { escapeUTF8 } from 'entities/escape';

/** XML 1.0 has no way to write most control characters, and a reader refuses a whole feed for one. */
export function withoutControls(text: string): string {
  return text.replace(/(?![\t\n])[\p{Cc}\ufffe\uffff]/gu, '');
}

export function escapeXml(text: string): string {
  return escapeUTF8(withoutControls(text));
}
