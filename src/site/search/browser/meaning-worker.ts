// Loads the model, and then answers each text with its closeness to every savepoint.

import { errorMessage } from '../../../common/errors.js';
import type { MeaningFiles } from '../../../search/index-format.js';
import { createEmbedder } from '../../../search/meaning/embedder.js';
import { closeness } from '../../../trail/similarity/meaning.js';

export type MeaningRequest = { folder: string; files: MeaningFiles } | { text: string };
/** Each request gets one reply, in order, after any number of reports of progress. */
export type Reply = { bytes: number } | { closenesses: number[] } | { failure: string };

const reply = (message: Reply) => postMessage(message);
let compare: (text: string) => Promise<number[]>;
let lastRequest = Promise.resolve();

addEventListener('message', ({ data }: MessageEvent<MeaningRequest>) => {
  lastRequest = lastRequest.then(async () => {
    try {
      if ('files' in data) compare = await load(data.folder, data.files);
      reply({ closenesses: 'text' in data ? await compare(data.text) : [] });
    } catch (error) {
      reply({ failure: errorMessage(error) });
    }
  });
});

async function load(folder: string, { parts }: MeaningFiles) {
  let bytes = 0;
  async function download(paths: string[]): Promise<Uint8Array> {
    const chunks: Uint8Array<ArrayBuffer>[] = [];
    for (const path of paths) {
      const { ok, status, body } = await fetch(folder + path);
      if (!ok || !body) throw new Error(`${path} answered ${status}.`);
      const reader = body.getReader();
      for (let { value } = await reader.read(); value; { value } = await reader.read()) {
        chunks.push(value);
        bytes += value.length;
        reply({ bytes });
      }
    }
    return new Uint8Array(await new Blob(chunks).arrayBuffer());
  }

  const [onnx, tokenizers, wasm, weights, tokenizer, tokenizerConfig, stored] = await Promise.all([
    import(/* @vite-ignore */ folder + parts.onnx[0]),
    import(/* @vite-ignore */ folder + parts.tokenizers[0]),
    download(parts.wasm),
    download(parts.weights),
    download(parts.tokenizer),
    download(parts.tokenizerConfig),
    download(parts.vectors),
  ]);
  onnx.env.wasm.wasmBinary = wasm;
  const embed = await createEmbedder(
    { onnx, Tokenizer: tokenizers.Tokenizer },
    { weights, tokenizer, tokenizerConfig },
  );
  const vectors = new Int8Array(stored.buffer);

  return async (text: string) => {
    const asked = await embed(text);
    const vectorOf = (number: number) => vectors.subarray(number * asked.length, (number + 1) * asked.length);
    return Array.from({ length: vectors.length / asked.length }, (_, number) => closeness(asked, vectorOf(number)));
  };
}
