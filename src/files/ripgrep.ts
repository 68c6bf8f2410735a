import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { rgPath } from '@vscode/ripgrep';
import { MB } from './limits.js';

export const NEVER_READ = ['.git', 'node_modules'];

/** Logs are often hidden and ignored by git, so nothing is passed over for that. */
const SHARED_FLAGS = ['--no-config', '--no-ignore', '--hidden', '--null'];
const WALK_FLAGS = ['--follow', ...NEVER_READ.map((name) => `--glob=!${name}`)];
const SEARCH_FLAGS = ['--files-with-matches', '--text', '--no-unicode', '--no-mmap'];
/** Windows allows a command line of 32,767 characters. The others allow 1 MB for it and the environment together. */
const MAX_COMMAND_LENGTH = process.platform === 'win32' ? 28_000 : 500_000;
/** Each argument also takes a terminator, and a pointer or two quotes. */
const ARGUMENT_OVERHEAD = 9;
const FIRST_BATCH_BYTES = 32 * MB;
/** A path that could not be opened, or that only `--debug` mentions because it is a pipe, socket or device. */
const TROUBLE =
  /^rg: (?:DEBUG.*?: ignoring (.+): failed to pass haystack|(?!DEBUG)(.+?): (?:IO error|[^:]*\(os error))/gm;

/** Every file below a folder, with links followed. */
export function listFiles(folder: string): Promise<string[]> {
  return ripgrep(['--files', '--debug', ...WALK_FLAGS, '--', folder]);
}

/** The files whose bytes match a pattern. UTF-16 with its mark is searched as UTF-8. */
export async function filesMatching(pattern: string, paths: string[]): Promise<string[]> {
  if (paths.length === 0) return [];
  return ripgrep([...SEARCH_FLAGS, '--regexp', pattern, '--', ...paths]);
}

/** The same among the files that `listFiles` gives for a folder, as far as they are no larger than `maxBytes`. */
export function filesMatchingBelow(pattern: string, folder: string, maxBytes: number): Promise<string[]> {
  return ripgrep([...SEARCH_FLAGS, ...WALK_FLAGS, `--max-filesize=${maxBytes}`, '--regexp', pattern, '--', folder]);
}

/** The phrases go on standard input, since there may be thousands. */
export async function filesWithAnyOf(phrases: string[], files: { path: string; size: number }[]): Promise<string[]> {
  const found: string[] = [];
  for (const batch of phrases.length > 0 ? inBatches(files) : []) {
    const paths = batch.map(({ path }) => path);
    found.push(
      ...(await ripgrep([...SEARCH_FLAGS, '--fixed-strings', '--file=-', '--', ...paths], phrases.join('\n'))),
    );
  }
  return found;
}

/** Splits files into runs whose paths fit on one command line. The first are small, so that reading can start soon. */
export function inBatches<File extends { path: string; size: number }>(files: File[]): File[][] {
  const batches: File[][] = [];
  let [length, bytes] = [Number.POSITIVE_INFINITY, 0];
  for (const file of files) {
    if (length > MAX_COMMAND_LENGTH || bytes > FIRST_BATCH_BYTES * 3 ** (batches.length - 1)) {
      batches.push([]);
      [length, bytes] = [0, 0];
    }
    batches.at(-1)?.push(file);
    length += Buffer.byteLength(file.path) + ARGUMENT_OVERHEAD;
    bytes += file.size;
  }
  return batches;
}

/** The paths that it had trouble with are given too, so that the caller meets the trouble and reports it. */
async function ripgrep(flags: string[], input = ''): Promise<string[]> {
  const child = spawn(rgPath, [...SHARED_FLAGS, ...flags], { windowsHide: true });
  // It may end without reading, which its status shows.
  child.stdin.on('error', () => {}).end(input);
  const [found, log, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  if (status === null) throw new Error('The search for files was stopped before it finished.');
  const troubled = [...log.matchAll(TROUBLE)].map(([, special, unreadable = '']) => special ?? unreadable);
  return found.split('\0').slice(0, -1).concat(troubled);
}
