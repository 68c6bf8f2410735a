import { createWriteStream } from 'node:fs';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { crc32, createDeflateRaw } from 'node:zlib';

const [LOCAL, DESCRIPTOR, CENTRAL, END] = [0x04034b50, 0x08074b50, 0x02014b50, 0x06054b50];
/** Sizes follow the data, and names are UTF-8. */
const FLAGS = 0x0808;

/** Streams members of under 4 GB into a zip. Each is a name and an iterable of strings or buffers. */
export function writeZip(path, members) {
  return pipeline(zipped(members), createWriteStream(path));
}

async function* zipped(members) {
  const directory = [];
  let offset = 0;
  for (const [name, chunks] of members) {
    const nameBytes = Buffer.from(name);
    const sums = { crc: 0, packed: 0, size: 0 };
    const shared = () => [
      words(20, FLAGS, 8, 0, 33),
      longs(sums.crc, sums.packed, sums.size),
      words(nameBytes.length, 0),
    ];
    const header = Buffer.concat([longs(LOCAL), ...shared(), nameBytes]);
    yield header;
    for await (const chunk of Readable.from(summed(chunks, sums)).pipe(createDeflateRaw({ level: 1 }))) {
      sums.packed += chunk.length;
      yield chunk;
    }
    yield longs(DESCRIPTOR, sums.crc, sums.packed, sums.size);
    directory.push(longs(CENTRAL), words(20), ...shared(), words(0, 0, 0), longs(0, offset), nameBytes);
    offset += header.length + sums.packed + 16;
  }
  const central = Buffer.concat(directory);
  yield Buffer.concat([
    central,
    longs(END),
    words(0, 0, members.length, members.length),
    longs(central.length, offset),
    words(0),
  ]);
}

function* summed(chunks, sums) {
  for (const chunk of chunks) {
    const bytes = Buffer.from(chunk);
    sums.crc = crc32(bytes, sums.crc);
    sums.size += bytes.length;
    yield bytes;
  }
}

function words(...values) {
  return Buffer.from(Uint16Array.from(values).buffer);
}

function longs(...values) {
  return Buffer.from(Uint32Array.from(values).buffer);
}
