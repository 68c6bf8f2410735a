// A savepoint as the page of HTML that Pagefind indexes.
import { escapeUTF8 } from 'entities/escape';
import { memoize } from '../../common/memoize.js';
import { BREAK } from '../../common/words/tokens.js';
import { stemOf } from '../forms.js';
import { forPagefind, LANGUAGE, type StoredResult } from '../index-format.js';
import type { Chunk, Lexicon } from '../lexicon.js';
import type { Card } from '../types.js';

/** In the order of `SECTIONS`. */
const WEIGHTS = [4, 2.5, 1.3, 0.8, 0.6, 0.35];
/** Pagefind reads this as we do, so it stays as it was written, and Pagefind's own excerpts read well. */
const PLAIN_WORD = /^\(?[A-Za-z][a-z]*\)?[.,;:!?]?$/;

/** Makes a function that writes records. Their words are counted in `lexicon`. */
export function recordWriter(lexicon: Lexicon): (result: StoredResult, card: Card, sortKey: string) => string {
  const read = memoize(forRecord);
  return ({ sections }, card, sortKey) => {
    const aliases = new Set<string>();
    const body = sections.map((passages, section) => {
      const texts = passages.map(({ text }) => {
        const [inOrder, ofCompounds]: [string[], string[]] = [[], []];
        for (const chunk of lexicon.chunksOf(text)) {
          const { words, parts, alias } = read(chunk);
          if (words) inOrder.push(words);
          if (parts) ofCompounds.push(parts);
          if (alias) aliases.add(alias);
        }
        return inOrder.concat(ofCompounds, BREAK).join(' ');
      });
      return `<p data-pagefind-weight="${WEIGHTS[section]}">${texts.join(' ')}</p>`;
    });
    const { day, ...filters } = card;
    const head = [
      ...attributes('meta', { title: sections[0]?.[0]?.text, date: day, aliases: [...aliases].join(' ') }),
      ...attributes('filter', { ...filters, year: day?.slice(0, 4) }),
      ...attributes('sort', { date: sortKey }),
    ];
    return `<html lang="${LANGUAGE}"><head>${head.join('')}</head><body>${body.join(' ')}</body></html>`.toWellFormed();
  };
}

/**
 * An alias is what Pagefind's stock search would look for and not find among the words:
 * the spelling of one that was escaped, or the stem that a host site's English index asks for, such as "polici".
 */
function forRecord({ written, tokens, words, parts }: Chunk): { words: string; parts: string; alias: string } {
  const aliases = tokens.flatMap(({ word, start, end }) => {
    if (forPagefind(word) !== word) return written.slice(start, end);
    return word.startsWith(stemOf(word)) ? [] : stemOf(word);
  });
  const isPlain = PLAIN_WORD.test(written) && written.length < 40;
  return {
    words: isPlain ? written : words.map(forPagefind).join(' '),
    parts: parts.map(forPagefind).join(' '),
    alias: aliases.join(' '),
  };
}

function attributes(kind: string, values: Record<string, string | string[] | null | undefined>): string[] {
  return Object.entries(values).flatMap(([name, value]) =>
    [value ?? []].flat().map((one) => `<meta data-pagefind-${kind}="${name}[content]" content="${escapeUTF8(one)}">`),
  );
}
