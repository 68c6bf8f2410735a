import { closeSync, constants, createReadStream, openSync, readSync, statSync } from 'node:fs';
import { CHUNK_BYTES } from './limits.js';
import { glance, readInput } from './read-input.js';
import { type FileToRead, type Input, NOTHING, type Outcome, type Reading } from './reading.js';
import { sourceFinding, unreadable } from './rules.js';

const scratch = Buffer.allocUnsafe(CHUNK_BYTES);
/** A file can become a pipe after it was listed, and opening that must not hang. */
const READ_FLAGS = constants.O_RDONLY | (constants.O_NONBLOCK ?? 0);

/** Most files are small and hold no tag. They are settled at once, since a promise would cost more than they do. */
export function readFile(file: FileToRead, wanted: Set<string> | null = null): Outcome | Promise<Outcome> {
  try {
    const head = readHead(file);
    if (Number.isNaN(file.size)) file.size = head.length < CHUNK_BYTES ? head.length : statSync(file.path).size;
    if (head.length === CHUNK_BYTES) return readFully(file, wanted, null);
    const lineage = wanted ? null : glance(head, file.path, file.isNamed);
    if (lineage === null) return readFully(file, wanted, Buffer.from(head));
    return lineage.length === 0 ? NOTHING : { lineage };
  } catch (error) {
    return { findings: [unreadable(file.path, error)] };
  }
}

function readHead({ path, size }: FileToRead): Buffer {
  const descriptor = openSync(path, READ_FLAGS);
  try {
    let length = 0;
    let count: number;
    do {
      count = readSync(descriptor, scratch, length, CHUNK_BYTES - length, null);
      length += count;
    } while (count > 0 && length !== size && length < CHUNK_BYTES);
    return scratch.subarray(0, length);
  } finally {
    closeSync(descriptor);
  }
}

async function readFully({ path, isNamed }: FileToRead, wanted: Set<string> | null, whole: Buffer | null) {
  const contents: Reading['contents'] = {
    transcripts: [],
    lineage: [],
    findings: [],
    tagsLogged: [],
    isCollected: false,
  };
  const input: Input = {
    name: path,
    isNamed,
    async *open() {
      yield* whole ? [whole] : createReadStream(path, { highWaterMark: CHUNK_BYTES });
    },
  };
  try {
    await readInput(input, {
      path,
      member: null,
      isNamed,
      contents,
      wanted,
      unpacked: { bytes: 0 },
      report: (rule, message, line = null) => contents.findings.push(sourceFinding(rule, message, { path, line })),
    });
  } catch (error) {
    contents.findings.push(unreadable(path, error));
  }
  return withoutEmpties(contents);
}

function withoutEmpties(contents: Reading['contents']): Outcome {
  return Object.fromEntries(
    Object.entries(contents).filter(([, value]) => (Array.isArray(value) ? value.length : value)),
  );
}
