// Fetches one file of a model from the hub.
import { setTimeout } from 'node:timers/promises';
import { EnvHttpProxyAgent, fetch } from 'undici';
import { errorMessage, TrailError } from '../../common/errors.js';
import { jsonIn } from '../../common/json.js';
import type { OnProgress } from '../../common/progress.js';

const SILENCE_MS = 60_000;
/** Before each further try. */
const WAITS_MS = [300, 1000, 3000];
const MEGABYTE = 1e6;
/** An ONNX file opens with the number of its format. */
const ONNX_START = 0x08;

/** Resolves to nothing if the hub has no such file. */
export async function download(name: string, file: string, onProgress?: OnProgress): Promise<Buffer | undefined> {
  const hub = (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/$/, '');
  const report = (done: number, inAll: number) =>
    onProgress?.(done, inAll, { doing: `Downloading ${name}`, unit: 'MB' });
  for (let tries = 0; ; tries++) {
    try {
      const bytes = await bytesAt(`${hub}/${name}/resolve/main/${file}`, report);
      if (bytes && !isWhatItsNameSays(file, bytes)) throw new Error(`something else came in place of ${file}`);
      return bytes;
    } catch (error) {
      if (tries === WAITS_MS.length) throw failure(name, hub, error);
      await setTimeout(WAITS_MS[tries]);
    }
  }
}

async function bytesAt(url: string, report: (done: number, inAll: number) => void): Promise<Buffer | undefined> {
  const dispatcher = new EnvHttpProxyAgent({ headersTimeout: SILENCE_MS, bodyTimeout: SILENCE_MS, proxyTunnel: false });
  try {
    const { ok, status, headers, body } = await fetch(url, { dispatcher });
    // The hub answers 401 for a model that does not exist.
    if (status === 404 || status === 401) return undefined;
    if (!ok || !body) throw new Error(`it answered ${status}`);
    const size = Math.ceil(Number(headers.get('content-length')) / MEGABYTE);
    const chunks: Uint8Array[] = [];
    let bytes = 0;
    for await (const chunk of body) {
      bytes += chunk.length;
      chunks.push(chunk);
      const done = Math.floor(bytes / MEGABYTE);
      report(done, Math.max(done, size));
    }
    return Buffer.concat(chunks);
  } finally {
    await dispatcher.destroy();
  }
}

/** A proxy or a network's sign-in page may answer anything with a page of its own, and call it a success. */
function isWhatItsNameSays(file: string, bytes: Buffer): boolean {
  if (file.endsWith('.onnx')) return bytes[0] === ONNX_START;
  const keys = Object.keys(jsonIn(bytes.toString()));
  return keys.some((key) => (file === 'tokenizer.json' ? key === 'model' : /token|length|case/.test(key)));
}

function failure(name: string, hub: string, error: unknown): TrailError {
  const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  return new TrailError(
    `The model ${name} could not be downloaded from ${hub}: ${errorMessage(cause)}.`,
    'Check your connection, HTTPS_PROXY and the name. Offline, set "meaning": { "model": "./folder" } to a copy, or leave "meaning" out.',
  );
}
