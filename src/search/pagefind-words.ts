import { encodeWord } from './index-format.js';
import type { Layout } from './positions.js';

interface Pagefind {
  search(word: string | null, options?: object): Promise<{ results: { id: string; words: number[] }[] }>;
}

/** Resolves to a function that gives a word's positions in the whole archive, in order. */
export async function startPagefind(basePath: string, layout: Layout) {
  const { createInstance } = await import(/* @vite-ignore */ `${basePath}pagefind.js`);
  // Its worker is a second copy of its code to download.
  const pagefind: Pagefind = createInstance({ basePath, noWorker: true });
  const records = await pagefind.search(null, { sort: { order: 'asc' } });
  const starts = new Map(records.results.map(({ id }, record) => [id, layout.startOfRecord(record)]));

  return async (word: string) => {
    const { results } = await pagefind.search(encodeWord(word));
    return Uint32Array.from(results.flatMap(({ id, words }) => words.map((at) => at + (starts.get(id) ?? 0)))).sort();
  };
}
