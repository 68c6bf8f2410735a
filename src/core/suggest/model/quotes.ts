import type { Span } from '../../../../plugins/remark-savepoint/syntax.js';

const WORD = /[\p{L}\p{N}]+/gu;
const ELLIPSIS = /\s*(?:\[?(?:\.{3}|…)\]?)\s*/;
/** Fewer characters than this are found in too many messages to prove anything. */
const SHORTEST_PROOF = 12;
/** What stands in a prompt for something that is not there. Nobody said it. */
const PLACEHOLDER = /\[(?:\w+ left out|Recorded as [\w-]+|masked|edited)\]/g;

/** Models change case, spacing, quotation marks and Markdown as they copy, so only the words count. */
export function wordsOf(text: string): string {
  return text.normalize('NFKC').toLowerCase().match(WORD)?.join(' ') ?? text.trim();
}

/** `whole` if the quotation is the text, `long` or `short` if it is a part of it. */
export function howQuoted(quote: string, text: string): 'whole' | 'long' | 'short' | undefined {
  if (wordsOf(quote.replace(PLACEHOLDER, '')) === '') return undefined;
  const [quoted, said] = [wordsOf(quote), wordsOf(text)];
  if (quoted === said) return 'whole';
  if (quoted.length < SHORTEST_PROOF)
    return ` ${said} `.includes(` ${quoted} `) || (text.includes(quote) && /\P{ASCII}/u.test(quote))
      ? 'short'
      : undefined;
  if (said.includes(quoted)) return 'long';

  let from = 0;
  for (const piece of quote.split(ELLIPSIS).filter(Boolean).map(wordsOf)) {
    from = piece.length < SHORTEST_PROOF ? -1 : said.indexOf(piece, from);
    if (from < 0) return undefined;
  }
  return 'long';
}

/** The line of a message that has most of a quotation's word pairs. The quotation may have masks that the line lacks. */
export function lineOfQuote(quote: string, text: string): Span {
  const words = wordsOf(quote).split(' ');
  const pairs = words.length === 1 ? words : words.slice(1).map((word, index) => `${words[index]} ${word}`);
  let best = { start: text.length, end: text.length, count: 0 };
  for (const { 0: line, index: start } of text.matchAll(/.+/g)) {
    const said = wordsOf(line);
    const count = pairs.filter((pair) => said.includes(pair)).length;
    if (count > best.count) best = { start, end: start + line.length, count };
  }
  return { start: best.start, end: best.end };
}
