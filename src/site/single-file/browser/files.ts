// The site's files, in memory. A block is decompressed when one of its files is first wanted.

// Not every browser can decompress Brotli by itself.
import { decompress } from 'brotli/decompress';
import { TrailError } from '../../../common/errors.js';
import { memoize } from '../../../common/memoize.js';
import { type Bytes, type Contents, mediaTypeOf, NUMBER_BYTES, readNumber } from '../format.js';

/** Paths are those of a built site's folder. */
export interface Files {
  has(path: string): boolean;
  read(path: string): Blob;
  /** For what the browser loads by itself, such as an image. */
  blobUrl(path: string): string;
}

/** The data is wrapped in gzip for the sake of its checksum, which a browser can verify without WebCrypto. */
export async function decodeData(base64: string): Promise<Bytes> {
  const decompression = new DecompressionStream('gzip');
  try {
    const binary = atob(base64);
    const bytes = new Uint8Array(binary.length);
    for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
    const data = new Uint8Array(await new Response(new Response(bytes).body?.pipeThrough(decompression)).arrayBuffer());
    if (data.length > 0) return data;
  } catch {
    // Browsers word this error differently, so the one below is thrown in its place.
  }
  throw new TrailError(
    'This file is damaged',
    'It was cut short or changed on its way to you. Download it again, or ask its sender for a new copy.',
  );
}

export function openFiles(packed: Bytes): Files {
  let blockStart = NUMBER_BYTES + readNumber(packed);
  const json = decompress(packed.subarray(NUMBER_BYTES, blockStart));
  const contents: Contents = JSON.parse(new TextDecoder().decode(json));
  const places = new Map<string, { block: Bytes; start: number; end: number }>();
  for (const { size, files } of contents) {
    const block = packed.subarray(blockStart, blockStart + size);
    blockStart += size;
    let start = 0;
    for (const [path, length] of files) {
      places.set(path, { block, start, end: start + length });
      start += length;
    }
  }
  const decompressed = memoize((block: Bytes) => decompress(block) as Bytes);

  function read(path: string): Blob {
    const place = places.get(path);
    if (!place) throw new Error(`This file holds no ${path}.`);
    const block = decompressed(place.block);
    return new Blob([block.subarray(place.start, place.end)], { type: mediaTypeOf(path) });
  }

  const blobUrl = memoize((path: string) => URL.createObjectURL(read(path)));
  return { has: (path) => places.has(path), read, blobUrl };
}
