// A savepoint as the page of HTML that Pagefind indexes, and as the text that is stored for it.
import { escapeUTF8 } from 'entities/escape';
import { digest } from '../../common/digest.js';
import { stemOf } from '../../common/words/tokens.js';
import { forIndex, LANGUAGE, type StoredResult } from '../index-format.js';
import { type Chunk, endingOf, type Lexicon, onceForEachChunk } from '../lexicon.js';
import type { Card } from '../types.js';
import type { PagefindPage } from './files.js';
import { type Fragment, passageSpacer } from './fragment.js';

interface WrittenRecord extends Omit<PagefindPage, 'url'> {
  /** For each of `SECTIONS`. */
  wordCounts: number[];
}

/** Makes a function that writes records. Their words are counted in `lexicon`. */
export function recordWriter(lexicon: Lexicon) {
  const aliasOf = onceForEachChunk(aliasFor);
  const spaced = passageSpacer();
  return ({ sections, ...result }: StoredResult, card: Card, sortKey: string): WrittenRecord => {
    const aliases = new Set<string>();
    const stored: Fragment = { content: '', result, passages: sections.map(() => []) };
    const wordCounts: number[] = [];
    const body = sections.map((passages, section) => {
      const texts = passages.map(({ label, text }) => {
        const chunks = lexicon.read(text);
        const words: string[] = [];
        for (const chunk of chunks) {
          const alias = aliasOf(chunk);
          if (chunk.indexed) words.push(chunk.indexed);
          if (alias) aliases.add(alias);
        }
        const written = spaced(text, chunks);
        const ending = endingOf(chunks);
        stored.passages[section]?.push([label, stored.content.length, stored.content.length + written.length]);
        stored.content += `${written}${words.length > 0 ? ' ' : ''}${ending.join(' ')} `;
        return words.concat(ending.map(forIndex)).join(' ');
      });
      const text = texts.join(' ');
      wordCounts.push(text ? text.split(' ').length : 0);
      // No weights: of a phrase's places, Pagefind would give the one with the lowest, and not the first.
      return `<p>${text}</p>`;
    });
    const { day, ...filters } = card;
    const head = [
      ...attributes('meta', { title: sections[0]?.[0]?.text, date: day, aliases: [...aliases].join(' ') }),
      ...attributes('filter', { ...filters, year: day?.slice(0, 4) }),
      ...attributes('sort', { date: sortKey }),
    ];
    // Pagefind names a fragment's file after what it read. This id makes the name change with what is stored too.
    const json = JSON.stringify(stored);
    const anchor = `<p id="${digest(json)}"></p>`;
    const html = `<html lang="${LANGUAGE}"><head>${head.join('')}</head><body>${anchor}${body.join(' ')}</body></html>`;
    return { content: html.toWellFormed(), stored: new TextEncoder().encode(json), wordCounts };
  };
}

/**
 * An alias is what Pagefind's stock search would look for and not find among the words:
 * the spelling of one that was escaped, or the stem that a host site's English index asks for, such as "polici".
 */
function aliasFor({ written, tokens }: Chunk): string {
  const aliases = tokens.flatMap(({ word, start, end }) => {
    if (forIndex(word) !== word) return written.slice(start, end);
    return word.startsWith(stemOf(word)) ? [] : stemOf(word);
  });
  return aliases.join(' ');
}

function attributes(kind: string, values: Record<string, string | string[] | null | undefined>): string[] {
  return Object.entries(values).flatMap(([name, value]) =>
    [value ?? []].flat().map((one) => `<meta data-pagefind-${kind}="${name}[content]" content="${escapeUTF8(one)}">`),
  );
}
