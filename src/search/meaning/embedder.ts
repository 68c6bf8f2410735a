// Turns a text into a vector. The build and the reader's browser run this same code on the same model.
import type { Vector } from '../../trail/types.js';

export type Embed = (text: string) => Promise<Vector>;

/** What is used of the runtime, whose own types are not installed. */
export interface Onnx {
  env: { wasm: { numThreads: number; wasmBinary?: Uint8Array } };
  Tensor: new (type: 'int64', data: BigInt64Array, dimensions: number[]) => unknown;
  InferenceSession: { create(model: Uint8Array, options: object): Promise<Session> };
}

interface Runtime {
  onnx: Onnx;
  Tokenizer: new (tokenizer: object, config: object) => { encode(text: string): { ids: number[] } };
}

interface Session {
  inputNames: string[];
  outputNames: string[];
  run(inputs: object): Promise<Record<string, { data: Float32Array; dims: number[] } | undefined>>;
}

export type ModelFiles = Record<'weights' | 'tokenizer' | 'tokenizerConfig', Uint8Array>;

/** A tag seldom has more, and the time grows with each. */
const MAX_TOKENS = 128;

export async function createEmbedder({ onnx, Tokenizer }: Runtime, files: ModelFiles): Promise<Embed> {
  const jsonOf = (bytes: Uint8Array) => JSON.parse(new TextDecoder().decode(bytes));
  const tokenizer = new Tokenizer(jsonOf(files.tokenizer), jsonOf(files.tokenizerConfig));
  // More threads need headers that a static host does not send, and gain little on texts as short as these.
  onnx.env.wasm.numThreads = 1;
  const session = await onnx.InferenceSession.create(files.weights, { intraOpNumThreads: 1 });

  // One text at a time, since a quantised model's result would depend on the others in a batch.
  return async (text) => {
    const all = tokenizer.encode(text).ids;
    const ids = all.length > MAX_TOKENS ? [...all.slice(0, MAX_TOKENS - 1), ...all.slice(-1)] : all;
    const inputs = session.inputNames.map((name) => {
      const values = name === 'input_ids' ? ids : ids.map(() => Number(name === 'attention_mask'));
      return [name, new onnx.Tensor('int64', BigInt64Array.from(values, BigInt), [1, ids.length])];
    });
    const output = (await session.run(Object.fromEntries(inputs)))[session.outputNames[0] ?? ''];
    if (!output) throw new Error('The model gave no output.');
    return meanOf(output.data, output.dims.at(-1) ?? 0);
  };
}

/** The mean of the tokens' vectors, in one byte a number. Only its direction matters. */
function meanOf(tokens: Float32Array, size: number): Vector {
  const sums = new Float64Array(size);
  for (let at = 0; at < tokens.length; at++) sums[at % size] = (sums[at % size] ?? 0) + (tokens[at] ?? 0);
  const largest = Math.max(...sums.map(Math.abs));
  return Int8Array.from(sums, (sum) => Math.round((127 * sum) / largest));
}
