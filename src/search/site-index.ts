// Reads the site's index: Pagefind for words and the results' text, and the files beside it for filters and spellings.

import { memoize } from '../common/memoize.js';
import {
  CATALOGUE_FILE,
  type Catalogue,
  dataFile,
  type MeaningFiles,
  type StoredResult,
  vocabularyFileOf,
} from './index-format.js';
import { startPagefind } from './pagefind/search.js';
import type { Card, Index } from './types.js';

export interface SiteIndex extends Index {
  meaning: MeaningFiles | undefined;
  result(number: number): Promise<StoredResult>;
  /** By savepoint number. */
  ids(): Promise<string[]>;
}

/** @param folder The index's URL, with a slash at its end. */
export async function openSiteIndex(folder: string): Promise<SiteIndex> {
  const catalogue = await fetchData<Catalogue>(`${folder}${CATALOGUE_FILE}`, 'no-cache');
  const { version, vocabularyFiles } = catalogue;
  const pagefind = memoize<void, ReturnType<typeof startPagefind>>(() => startPagefind(folder));
  const isEmpty = catalogue.cards.day.length === 0;
  const vocabularyFile = memoize((file: number) => fetchData<string[]>(folder + dataFile(version, 'vocabulary', file)));
  const vocabulary = (start: string) => vocabularyFile(vocabularyFileOf(start, vocabularyFiles));

  return {
    cards: memoize(async (withKeywords: boolean) =>
      cardsOf(catalogue, withKeywords ? await fetchData(folder + dataFile(version, 'keywords')) : []),
    ),
    meaning: catalogue.meaning,
    wordsStarting: vocabulary,
    spellingsNear: vocabulary,
    findWord: async (word, forms) =>
      forms.length === 0 ? new Map() : (await pagefind()).findWord(forms, await vocabulary(word)),
    findPhrase: async (words) => (isEmpty ? new Map() : (await pagefind()).findPhrase(words)),
    result: async (number) => (await pagefind()).result(number),
    ids: memoize<void, Promise<string[]>>(() => fetchData(folder + dataFile(version, 'ids'))),
  };
}

function cardsOf({ cards }: Catalogue, keywords: string[][]): Card[] {
  return cards.day.map((day, number) => ({
    day,
    project: cards.project[number] ?? '',
    category: cards.category[number] ?? null,
    function: cards.function[number] ?? null,
    keyword: keywords[number] ?? [],
    status: cards.status[number] ?? '',
    importance: cards.importance[number] ?? null,
  }));
}

async function fetchData<Data>(url: string, cache: RequestCache = 'default'): Promise<Data> {
  const { ok, status, body } = await fetch(url, { cache });
  if (!ok || !body) throw new Error(`${url} answered ${status}.`);
  return new Response(body.pipeThrough(new DecompressionStream('gzip'))).json().catch(() => {
    throw new Error(`${url} is damaged or incomplete.`);
  });
}
