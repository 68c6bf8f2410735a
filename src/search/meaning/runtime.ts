// The runtime is 150 MB, so only those who ask for meaning install it. It is not declared as an optional peer, since
// npm would then refuse to add it to a clone.
import { TrailError } from '../../common/errors.js';
import { packageRoot } from '../../common/paths.js';
import { createEmbedder, type Embed } from './embedder.js';
import { type Model, readModel } from './model.js';

export const ONNX = 'onnxruntime-web';
export const TOKENIZERS = '@huggingface/tokenizers';

const embedders = new Map<string, Promise<Embed>>();

/** Cheap, so that nothing is downloaded for a runtime that is not there. */
export function checkRuntime(): void {
  try {
    for (const name of [ONNX, TOKENIZERS]) import.meta.resolve(name);
  } catch {
    const packages = `${ONNX}@1.31 ${TOKENIZERS}@0.2`;
    const install = packageRoot.includes('node_modules')
      ? `Install them as you installed savepoint-trail, as with "npm install ${packages}"`
      : `Run "npm install --no-save ${packages}" in ${packageRoot}`;
    throw new TrailError(
      'Matching by meaning needs two packages that are not installed.',
      `${install}, or leave "meaning" out.`,
    );
  }
}

/** A model is loaded once in a process. */
export function embedderFor(model: Model): Promise<Embed> {
  const embedder = embedders.get(model.stamp) ?? load(model);
  embedders.set(model.stamp, embedder);
  return embedder;
}

async function load(model: Model): Promise<Embed> {
  const [onnx, tokenizers] = await Promise.all([ONNX, TOKENIZERS].map((name) => import(/* @vite-ignore */ name)));
  try {
    const embed = await createEmbedder({ onnx, tokenizers }, readModel(model));
    await embed('A model of the wrong kind fails only when it is run.');
    return embed;
  } catch (error) {
    const reason = (error instanceof Error ? error.message : String(error)).replace(/\.?\s*$/, '.');
    throw new TrailError(`The model is damaged, or is not one that embeds sentences: ${reason}`, model.fix);
  }
}
