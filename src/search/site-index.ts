// Reads the site's index: Pagefind for words and the results' text, and the files beside it for filters and spellings.

import { memoize, once } from '../common/memoize.js';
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
}

/** Rejects unless the file was found. */
type FetchFile = (url: string, options?: RequestInit) => Promise<Response>;

/** @param folder The index's URL, with a slash at its end. */
export async function openSiteIndex(folder: string, fetchFile: FetchFile): Promise<SiteIndex> {
  const catalogue = await unpack<Catalogue>(CATALOGUE_FILE, { cache: 'no-cache' });
  const { version, vocabularyFiles, sizes, labels } = catalogue;
  const pagefind = once(() => startPagefind(folder, sectionAt));
  const vocabularyFile = memoize((file: number) => unpack<string[]>(dataFile(version, 'vocabulary', file)));
  const vocabulary = (start: string) => vocabularyFile(vocabularyFileOf(start, vocabularyFiles));
  const labelled = once<Promise<number[][]>>(() => unpack(dataFile(version, 'labels')));
  const result = async (number: number) => (await pagefind()).result(number);

  async function unpack<Data>(file: string, options?: RequestInit): Promise<Data> {
    const { body } = await fetchFile(folder + file, options);
    return new Response(body?.pipeThrough(new DecompressionStream('gzip'))).json().catch(() => {
      throw new Error(`${folder}${file} is damaged or incomplete.`);
    });
  }

  function sectionAt(number: number, position: number): number {
    let end = 0;
    for (const [section, counts] of catalogue.wordCounts.entries()) {
      end += counts[number] ?? 0;
      if (position < end) return section;
    }
    return catalogue.wordCounts.length;
  }

  return {
    cards: memoize(async (withKeywords: boolean) =>
      cardsOf(catalogue, withKeywords ? await unpack(dataFile(version, 'keywords')) : []),
    ),
    sizes,
    meaning: catalogue.meaning,
    ids: once<Promise<string[]>>(() => unpack(dataFile(version, 'ids'))),
    result,
    sections: async (number) => (await result(number)).sections,
    labels,
    labelled: async (label) => (await labelled())[labels.indexOf(label)] ?? [],
    wordsStarting: vocabulary,
    spellings: async (initial) =>
      initial
        ? (await vocabulary(initial)).filter((word) => word.startsWith(initial))
        : (await Promise.all(Array.from({ length: vocabularyFiles }, (_, file) => vocabularyFile(file)))).flat(),
    findWords: async (forms) =>
      forms[0] ? (await pagefind()).findWords(forms, await vocabulary(forms[0])) : new Map(),
    findPhrase: async (words) => (sizes.length === 0 ? new Map() : (await pagefind()).findPhrase(words)),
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
