// Loads a model into the runtime that is fastest on this machine.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Tokenizer } from '@huggingface/tokenizers';
import { attempt, errorMessage, TrailError } from '../../common/errors.js';
import type { OnProgress } from '../../common/progress.js';
import { createEmbedder, type Embed, type Onnx } from './embedder.js';
import { type Model, readModel } from './model.js';
import { findPackage, installedCopyOf, NATIVE, WASM_BINARY, WASM_SCRIPT, WEB } from './packages.js';

const embedders = new Map<string, Promise<Embed>>();

/** A model is loaded once in a process. A failure is not remembered, since a download may work the next time. */
export function embedderFor(model: Model, onProgress?: OnProgress): Promise<Embed> {
  const embedder = embedders.get(model.stamp) ?? load(model, onProgress);
  embedders.set(model.stamp, embedder);
  embedder.catch(() => embedders.delete(model.stamp));
  return embedder;
}

async function load(model: Model, onProgress?: OnProgress): Promise<Embed> {
  const onnx = (await nativeRuntime(onProgress)) ?? (await webRuntime(onProgress));
  try {
    const embed = await createEmbedder({ onnx, Tokenizer }, readModel(model));
    await embed('A model of the wrong kind fails only when it is run.');
    return embed;
  } catch (error) {
    const reason = errorMessage(error).replace(/\.?\s*$/, '.');
    throw new TrailError(`The model is damaged, or is not one that embeds sentences: ${reason}`, model.fix);
  }
}

/** Nothing on a system that it has no build for, such as Alpine, or where the owner has installed only the other. */
async function nativeRuntime(onProgress?: OnProgress): Promise<Onnx | undefined> {
  if (installedCopyOf(WEB) && !installedCopyOf(NATIVE)) return undefined;
  const folder = dirname(await findPackage(NATIVE, onProgress));
  return attempt(() => createRequire(import.meta.url)(folder));
}

async function webRuntime(onProgress?: OnProgress): Promise<Onnx> {
  const folder = await findPackage(WEB, onProgress);
  const onnx: Onnx = await import(/* @vite-ignore */ pathToFileURL(join(folder, WASM_SCRIPT)).href);
  onnx.env.wasm.wasmBinary = readFileSync(join(folder, WASM_BINARY));
  return onnx;
}
