// Reads the site's index. Pagefind says where each word stands, and phrases and sections follow from that.
import { CATALOGUE_FILE, type Catalogue, dataFile, type StoredResult, vocabularyFileOf } from './index-format.js';
import { startPagefind } from './pagefind-words.js';
import { createLayout, runsOf } from './positions.js';
import { remembered } from './remember.js';
import type { Card, Index } from './types.js';
import { isId } from './words.js';

export interface SiteIndex extends Index {
  result(number: number): Promise<StoredResult>;
  /** By savepoint number. */
  ids(): Promise<string[]>;
}

/** @param folder The index's URL, with a slash at its end. */
export async function openSiteIndex(folder: string): Promise<SiteIndex> {
  const catalogue = await fetchData<Catalogue>(`${folder}${CATALOGUE_FILE}`, 'no-cache');
  const { version, vocabularyFiles, resultsPerFile } = catalogue;
  const layout = createLayout(catalogue);
  const locator = remembered((base: string) => startPagefind(base, layout));
  const resultFile = remembered((file: number) =>
    fetchData<StoredResult[]>(folder + dataFile(version, 'results', file)),
  );
  const vocabularyFile = remembered(
    async (file: number) => new Set(await fetchData<string[]>(folder + dataFile(version, 'vocabulary', file))),
  );
  const wordsLike = (word: string) => vocabularyFile(vocabularyFileOf(word, vocabularyFiles));
  const isKnown = async (word: string) => (await wordsLike(word)).has(word);

  const positionsOf = remembered(async (word: string) => {
    const positions = await (await locator(folder))(word);
    // Pagefind takes a file that it could not fetch for an absence of matches.
    if (positions.length === 0 && !isId(word)) throw new Error('A part of the index could not be fetched.');
    return positions;
  });

  return {
    cards: remembered(async (withKeywords: boolean) =>
      cardsOf(catalogue, withKeywords ? await fetchData(folder + dataFile(version, 'keywords')) : []),
    ),
    vocabulary: async (start) => [...(await wordsLike(start))],
    async find(words) {
      const known = await Promise.all(words.map((word) => isId(word) || isKnown(word)));
      if (known.includes(false) || catalogue.perRecord === 0) return new Map();
      return layout.bestSections(runsOf(await Promise.all(words.map(positionsOf))));
    },
    async result(number) {
      const result = (await resultFile(Math.floor(number / resultsPerFile)))[number % resultsPerFile];
      if (!result) throw new Error('A part of the index is damaged.');
      return result;
    },
    ids: remembered<void, Promise<string[]>>(() => fetchData(folder + dataFile(version, 'ids'))),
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
