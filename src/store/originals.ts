// What was taken out of a committed file. That file keeps a wordless key to each original, so a branch, a revert or a
// merge decides by itself which originals belong to it.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { replaceFile } from '../common/writing.js';
import { readStored, storedText } from './format.js';
import { createStore, ORIGINALS, storesOf } from './location.js';

export const KEY = /[0-9a-f]{10}-[0-9a-f]{6}(?:-\d+)?/;

const originalSchema = z.object({
  /** Lines of a collected file, or a stretch of a note. */
  text: z.string(),
  /** In a note, the text that stands in its place. */
  standIn: z.string().optional(),
  /** The context level that was chosen when it was taken out. */
  context: z.enum(['none', 'excerpt', 'full']).optional(),
  /** A flag or another source withheld it. No file of the trail says so, and so only `collect` may bring it back. */
  waitsForCollect: z.literal(true).optional(),
  /** Keys that it replaced, whose originals are on another machine. */
  earlier: z.array(z.string()).optional(),
});

export type Original = z.infer<typeof originalSchema>;

/** One trail's originals. New ones are written only by `save`, so a plan can be made and dropped. */
export class Originals {
  readonly #root: string;
  readonly #folders: string[];
  readonly #unsaved = new Map<string, Original>();

  constructor(root: string) {
    this.#root = root;
    this.#folders = storesOf(root).map((store) => join(store, ORIGINALS));
  }

  /** Undefined for one that another machine took out. */
  get(key: string): Original | undefined {
    const fix = 'It may hold the only copy of something. Mend it, or move it away.';
    const saved = this.#folders.map((folder) => readStored(join(folder, `${key}.json`), originalSchema, fix));
    return saved.find(Boolean) ?? this.#unsaved.get(key);
  }

  /**
   * Gives the original's key. None is ever overwritten, since another branch may still name it.
   * @param stem A key made only of what is public, so that it confirms no guess at what was withheld.
   */
  add(stem: string, originalFor: (key: string) => Original): string {
    for (let count = 0; ; count++) {
      const key = count === 0 ? stem : `${stem}-${count}`;
      const [known, original] = [this.get(key), JSON.parse(JSON.stringify(originalFor(key)))];
      if (!known) this.#unsaved.set(key, original);
      if (!known || isDeepStrictEqual(known, original)) return key;
    }
  }

  save(): void {
    for (const [key, original] of this.#unsaved)
      replaceFile(join(createStore(this.#root), ORIGINALS, `${key}.json`), storedText(original, 2));
    this.#unsaved.clear();
  }

  erase(): void {
    for (const folder of this.#folders) rmSync(folder, { recursive: true, force: true });
  }
}
