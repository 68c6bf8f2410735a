// Finds a model's files: in the owner's folder, or in the cache after one download from the hub.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { TrailError } from '../../common/errors.js';
import { displayPath } from '../../common/paths.js';
import type { OnProgress } from '../../common/progress.js';
import { removeDrafts, replaceFile } from '../../common/writing.js';
import { cacheFolder } from '../../files/cache.js';
import type { ModelFiles } from './embedder.js';

export interface Model {
  paths: Record<keyof ModelFiles, string>;
  /** Changes whenever its vectors could. */
  stamp: string;
  /** What to do if it does not work. */
  fix: string;
}

/** For each part, the names that it may have, the preferred first. */
const NAMES: Record<keyof ModelFiles, string[]> = {
  tokenizerConfig: ['tokenizer_config.json'],
  tokenizer: ['tokenizer.json'],
  weights: ['onnx/model_quantized.onnx', 'onnx/model.onnx', 'model_quantized.onnx', 'model.onnx'],
};
const NEEDS = 'A model needs tokenizer.json, tokenizer_config.json and onnx/model_quantized.onnx or onnx/model.onnx.';
const SILENCE_MS = 60_000;
const MEGABYTE = 1e6;

/** @param name An absolute folder, or a name on the hub. */
export async function findModel(name: string, onProgress?: OnProgress): Promise<Model> {
  const isOwn = isAbsolute(name);
  const folder = isOwn ? name : join(cacheFolder('models'), name);
  const paths = { tokenizerConfig: '', tokenizer: '', weights: '' };
  for (const part of ['tokenizerConfig', 'tokenizer', 'weights'] as const) {
    let found = NAMES[part].find((file) => existsSync(join(folder, file)));
    for (const file of isOwn || found ? [] : NAMES[part]) {
      const bytes = await download(name, file, onProgress);
      if (!bytes) continue;
      removeDrafts(join(folder, file));
      replaceFile(join(folder, file), bytes);
      found = file;
      break;
    }
    if (!found) {
      const place = isOwn ? `The folder ${displayPath(folder)}` : `The model ${name}`;
      throw new TrailError(`${place} has no ${NAMES[part][0]}.`, `Check "meaning" in the configuration. ${NEEDS}`);
    }
    paths[part] = join(folder, found);
  }
  const stamps = Object.values(paths).map((path) => `${path} ${statSync(path).size} ${statSync(path).mtimeMs}`);
  const fix = isOwn
    ? `Put a whole ONNX sentence-embedding model in ${displayPath(folder)}.`
    : `Delete ${folder}, and it is downloaded again.`;
  return { paths, stamp: stamps.join(), fix };
}

export function readModel({ paths }: Model): ModelFiles {
  return {
    weights: readFileSync(paths.weights),
    tokenizer: readFileSync(paths.tokenizer),
    tokenizerConfig: readFileSync(paths.tokenizerConfig),
  };
}

/** Resolves to nothing if the hub has no such file. */
async function download(name: string, file: string, onProgress?: OnProgress): Promise<Buffer | undefined> {
  const hub = (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/$/, '');
  const aborter = new AbortController();
  const silence = setTimeout(() => aborter.abort(new Error('it stopped answering')), SILENCE_MS);
  try {
    const { ok, status, headers, body } = await fetch(`${hub}/${name}/resolve/main/${file}`, {
      signal: aborter.signal,
    });
    // The hub answers 401 for a model that does not exist.
    if (status === 404 || status === 401) return undefined;
    if (!ok || !body) throw new Error(`it answered ${status}`);
    const size = Math.ceil(Number(headers.get('content-length')) / MEGABYTE);
    const chunks: Uint8Array[] = [];
    let bytes = 0;
    for await (const chunk of body) {
      silence.refresh();
      bytes += chunk.length;
      chunks.push(chunk);
      const done = Math.floor(bytes / MEGABYTE);
      onProgress?.(done, Math.max(done, size), { doing: `Downloading ${name}`, unit: 'MB' });
    }
    return Buffer.concat(chunks);
  } catch (error) {
    const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
    throw new TrailError(
      `The model ${name} could not be downloaded from ${hub}: ${cause instanceof Error ? cause.message : cause}.`,
      'Check your connection and the name. Offline, set "meaning": { "model": "./folder" } to a copy, or leave "meaning" out.',
    );
  } finally {
    clearTimeout(silence);
  }
}
