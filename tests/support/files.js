import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';

export const projectRoot = fileURLToPath(new URL('../..', import.meta.url));
export const sampleFolder = join(projectRoot, 'content/sample');

/** A new folder that holds the given files. The run's global set-up removes it. */
export function folderWith(files = {}) {
  const folder = realpathSync(mkdtempSync(join(process.env.TEST_SCRATCH ?? tmpdir(), 'case-')));
  writeFiles(folder, files);
  return folder;
}

/** An object is written as JSON. */
export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content));
  }
}

/** Every file below a folder as text, by relative path, with gzipped ones such as Pagefind's unpacked. */
export function readTree(folder) {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(
    paths.sort().map((path) => {
      const bytes = readFileSync(path);
      const isGzipped = bytes[0] === 0x1f && bytes[1] === 0x8b;
      return [relative(folder, path), (isGzipped ? gunzipSync(bytes) : bytes).toString()];
    }),
  );
}
