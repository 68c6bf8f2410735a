import { existsSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { TrailError } from '../common/errors.js';
import { displayPath, isInside, realPathOf } from '../common/paths.js';
import { isRunning, rename, writeFailure } from '../common/writing.js';
import { firstForeignFile, MANIFEST } from './manifest.js';

/** A build replaces its whole folder, so that withdrawn text is gone. This makes sure nothing else goes with it. */
export function checkOutputFolder(out: string, sources: string[]): void {
  const refuse = (problem: string) =>
    new TrailError(
      `--out ${displayPath(out)} ${problem}, and a build replaces the whole folder.`,
      'Choose a new or empty folder.',
    );
  const source = sources.find((path) => isInside(realPathOf(path), realPathOf(out)) || isInside(path, out));
  if (source) throw refuse(`is or contains the source ${displayPath(source)}`);
  if (!existsSync(out)) return;
  if (!statSync(out).isDirectory()) throw refuse('is a file');
  if (isInside(process.cwd(), realPathOf(out))) throw refuse('is or contains the working folder');
  const foreign = firstForeignFile(out);
  if (foreign) throw refuse(`holds ${foreign}, which savepoint-trail did not write`);
}

/** Has a draft written beside `out` and renames it into place, so the last site stays whole until the new one is. */
export async function replaceFolder<Result>(
  out: string,
  write: (draft: string) => Promise<Result>,
  beforeReplace?: () => void,
): Promise<Result> {
  const target = realPathOf(out);
  const beside = (role: string) => join(dirname(target), `${draftPrefixOf(target)}${process.pid}-${role}`);
  const [draft, outgoing] = [beside('new'), beside('old')];
  const tidy = () => {
    if (existsSync(outgoing) && !existsSync(target)) rename(outgoing, target);
    for (const folder of [draft, outgoing].filter(existsSync)) remove(folder);
  };

  process.once('exit', tidy);
  try {
    mkdirSync(dirname(target), { recursive: true });
    removeLeftovers(target);
    mkdirSync(draft);
    // The marker goes first, so that a half-made site is never read as a source.
    writeFileSync(join(draft, MANIFEST), '');
    const result = await write(draft);
    beforeReplace?.();
    if (existsSync(target)) rename(target, outgoing);
    rename(draft, target);
    // Node's threads remove thousands of files sooner than this one does. `tidy` reports what they could not.
    await rm(outgoing, { recursive: true }).catch(() => {});
    return result;
  } catch (error) {
    throw writeFailure(error, `The site could not be written to ${displayPath(out)}`, 'the folder above it');
  } finally {
    process.off('exit', tidy);
    tidy();
  }
}

function draftPrefixOf(target: string): string {
  return `.${basename(target)}${MANIFEST}-`;
}

function remove(folder: string): void {
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}

/** Removes what a killed build left beside the output. */
export function removeLeftovers(out: string): void {
  const target = realPathOf(out);
  const [folder, prefix] = [dirname(target), draftPrefixOf(target)];
  for (const name of readdirSync(folder).filter((entry) => entry.startsWith(prefix))) {
    const owner = Number.parseInt(name.slice(prefix.length), 10);
    if (owner === process.pid || !isRunning(owner)) remove(join(folder, name));
  }
}
