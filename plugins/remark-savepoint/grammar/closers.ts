import type { SourceLine } from '../markdown/source.js';
import { GREATER_THAN, LESS_THAN } from '../text/patterns.js';
import type { Span } from '../text/spans.js';

const SELF_CLOSER = new RegExp(`/${GREATER_THAN}`, 'gi');
const END_TAG = new RegExp(`${LESS_THAN}/savepoint ?${GREATER_THAN}`, 'gi');
const INNER_ELEMENT = new RegExp(
  `${LESS_THAN}/?[a-z](?:(?!${LESS_THAN}|${GREATER_THAN}).){0,999}${GREATER_THAN}`,
  'gi',
);
const QUOTED_VALUE = /= ?(?:"[^"]*"|&quot;.{0,999}?&quot;|'[^']*'|“[^“”]*”|‘[^‘’]*’)/g;
const IN_QUOTES = '\0';
const BRACKET = new RegExp(String.raw`(?<![-=/\\])${GREATER_THAN}`, 'gi');

export function selfClosers(line: SourceLine): Span[] {
  return spansOf(SELF_CLOSER, line, line.text);
}

/** The `/>` marks that neither close an element such as `<br/>` nor sit in a quoted value. */
export function ownSelfClosers(line: SourceLine): Span[] {
  return spansOf(SELF_CLOSER, line, withoutInnerMarkup(line.text));
}

export function endTags(line: SourceLine): Span[] {
  return spansOf(END_TAG, line, line.text);
}

/** The `>` that ends a tag's fields and opens its body, as opposed to one in a value such as `a > b`. */
export function bodyBracket(line: SourceLine, isFirstLine: boolean): Span | undefined {
  const text = withoutInnerMarkup(line.text);
  const headline = text.search(/(?:^|\s)\\?#\s/);
  const fields = headline === -1 ? text : text.slice(0, headline);
  const contentStart = line.start + text.search(/\S/);
  const contentEnd = line.start + text.trimEnd().length;

  return spansOf(BRACKET, line, fields).find(({ start, end }) => {
    if (end === contentEnd) return true;
    const offset = start - line.start;
    const before = text.slice(Math.max(0, offset - 2), offset);
    if (before.includes(IN_QUOTES)) return true;
    return isFirstLine && (start === contentStart || /\S$/.test(before)) && text[end - line.start] !== '=';
  });
}

export function isAloneOn(line: SourceLine, mark: Span): boolean {
  return startsLine(line, mark) && endsLine(line, mark);
}

export function startsLine(line: SourceLine, mark: Span): boolean {
  return /^[\s|]*$/.test(line.text.slice(0, mark.start - line.start));
}

export function endsLine(line: SourceLine, mark: Span): boolean {
  return /^[\s`]*$/.test(line.text.slice(mark.end - line.start));
}

/** Overwrites, at the same length, the parts of a line whose angle brackets are not the tag's. */
function withoutInnerMarkup(text: string): string {
  return text
    .replace(QUOTED_VALUE, (value) => IN_QUOTES.repeat(value.length))
    .replace(INNER_ELEMENT, (element) => 'x'.repeat(element.length));
}

function spansOf(pattern: RegExp, line: SourceLine, text: string): Span[] {
  // Most lines have no bracket, and `matchAll` copies its pattern on every call.
  if (text.search(pattern) === -1) return [];
  return Array.from(text.matchAll(pattern), (match) => ({
    start: line.start + match.index,
    end: line.start + match.index + match[0].length,
  }));
}
