import { cpSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { errorCode, TrailError } from '../common/errors.js';
import { displayPath, isInside, realPathOf } from '../common/paths.js';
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

/** Puts a finished site in place by renaming, so that the last site stays whole until the new one is. */
export function replaceFolder(out: string, site: string): void {
  const target = realPathOf(out);
  const prefix = `.${basename(target)}${MANIFEST}-`;
  const [incoming, outgoing] = ['new', 'old'].map((role) =>
    join(dirname(target), `${prefix}${process.pid}-${role}`),
  ) as [string, string];
  try {
    mkdirSync(dirname(target), { recursive: true });
    removeLeftovers(dirname(target), prefix);
    move(site, incoming);
    if (existsSync(target)) renameSync(target, outgoing);
    renameSync(incoming, target);
  } catch (error) {
    if (existsSync(outgoing) && !existsSync(target)) renameSync(outgoing, target);
    throw new TrailError(
      `The site could not be written to ${displayPath(out)} (${errorCode(error)}).`,
      'Check that you may write to the folder above it, and that the disk has room.',
    );
  } finally {
    for (const folder of [incoming, outgoing]) if (existsSync(folder)) rmSync(folder, { recursive: true });
  }
}

function move(from: string, to: string): void {
  try {
    renameSync(from, to);
  } catch (error) {
    if (errorCode(error) !== 'EXDEV') throw error;
    // The manifest goes first, so that a half-made copy is never read as a source.
    cpSync(join(from, MANIFEST), join(to, MANIFEST));
    cpSync(from, to, { recursive: true });
  }
}

/** Removes what a killed build left beside the output. */
function removeLeftovers(folder: string, prefix: string): void {
  for (const name of readdirSync(folder).filter((entry) => entry.startsWith(prefix))) {
    const owner = Number.parseInt(name.slice(prefix.length), 10);
    if (owner === process.pid || !isRunning(owner)) rmSync(join(folder, name), { recursive: true, force: true });
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}
