// Gives each savepoint its vector, from masked and published text alone.
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { ArchivedSavepoint } from '../../archive/types.js';
import { digest } from '../../common/digest.js';
import { attempt } from '../../common/errors.js';
import type { OnProgress } from '../../common/progress.js';
import { cacheFolder } from '../../files/cache.js';
import type { Vector } from '../../trail/types.js';
import type { Embed } from './embedder.js';
import { findModel, type Model } from './model.js';
import { checkRuntime, embedderFor } from './runtime.js';

interface VectorOptions {
  cache: boolean;
  onProgress?: OnProgress;
}

/** By the digest of a text: the day that it was last used, and its vector in base 64. */
type StoredVectors = Record<string, [day: number, vector: string] | undefined>;

const DAY_MS = 86_400_000;
const KEPT_DAYS = 30;
/** A run that is stopped loses no more work than this. */
const SAVE_EVERY = 500;
const LONGEST_TEXT = 2000;

/** @param name An absolute folder, or a name on the hub. */
export async function openModel(name: string, onProgress?: OnProgress): Promise<Model & { embed: Embed }> {
  checkRuntime();
  const model = await findModel(name, onProgress);
  return { ...model, embed: async (text) => (await embedderFor(model))(text.slice(0, LONGEST_TEXT)) };
}

/** By id. A text that was embedded before is not embedded again, and if all were, the model is never loaded. */
export async function vectorsOf(
  savepoints: ArchivedSavepoint[],
  { stamp, embed }: { stamp: string; embed: Embed },
  { cache, onProgress }: VectorOptions,
): Promise<Map<string, Vector>> {
  const file = join(cacheFolder('vectors'), `${digest(stamp)}.json`);
  const stored: StoredVectors = (cache && attempt(() => JSON.parse(readFileSync(file, 'utf8')))) || {};
  const today = Math.floor(Date.now() / DAY_MS);
  const vectors = new Map<string, Vector>();
  let changes = 0;
  let made = 0;

  for (const savepoint of savepoints) {
    const text = textOf(savepoint);
    const key = digest(text);
    const [day, known] = stored[key] ?? [];
    const vector = known ? new Int8Array(Buffer.from(known, 'base64')) : await embed(text);
    vectors.set(savepoint.id, vector);
    stored[key] = [today, known ?? Buffer.from(vector).toString('base64')];
    if (day !== today) changes++;
    if (known) continue;
    onProgress?.(vectors.size, savepoints.length, { doing: 'Embedding', unit: 'savepoints' });
    if (cache && ++made % SAVE_EVERY === 0) save(file, stored, today);
  }
  if (cache && changes > 0) save(file, stored, today);
  return vectors;
}

/** The tag and not its excerpt, so that the `context` setting changes no link. */
function textOf({ headline, context, keywords, body, lines }: ArchivedSavepoint): string {
  return [headline, context, keywords.join(', '), body, ...lines.map(({ value }) => value)].filter(Boolean).join(' ');
}

/** The cache only saves time, so a failure to write it changes nothing. */
function save(file: string, stored: StoredVectors, today: number): void {
  const recent = Object.entries(stored).filter(([, entry]) => entry && today - entry[0] < KEPT_DAYS);
  attempt(() => {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(`${file}.${process.pid}`, JSON.stringify(Object.fromEntries(recent)), { mode: 0o600 });
    renameSync(`${file}.${process.pid}`, file);
  });
}
