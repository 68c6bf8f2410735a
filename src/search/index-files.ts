import { close, createIndex } from 'pagefind';
import type { Loaded } from '../pipeline.js';

/** The index's folder, below the mount. */
export const SEARCH_FOLDER = 'pagefind';

export interface SearchIndex {
  /** By path below the index's folder. */
  files: Map<string, Uint8Array>;
  /** What the build should tell the user. */
  notes: string[];
}

export async function buildSearchIndex({ trail }: Loaded): Promise<SearchIndex> {
  try {
    const { index, errors } = await createIndex();
    if (!index) throw new Error(errors.join('\n'));
    for (const { id, headline } of trail.savepoints) {
      await index.addCustomRecord({ url: id, content: headline, language: 'en' });
    }
    const { files } = await index.getFiles();
    return { files: new Map(files.map(({ path, content }) => [path, content])), notes: [] };
  } finally {
    await close();
  }
}
