import { accessSync, constants, existsSync, mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import fs from 'stubborn-fs';
import { errorCode, TrailError } from './errors.js';
import { displayPath, realPathOf } from './paths.js';

/** On Windows a rename fails for as long as a virus scanner or an indexer holds the file. */
const RETRY_MS = process.platform === 'win32' ? 10_000 : 0;

const LOCK_RETRIES = { retries: 1200, factor: 1, minTimeout: 50 };

export function rename(from: string, to: string): void {
  fs.retry.renameSync({ timeout: RETRY_MS })(from, to);
}

/** All or nothing. It makes the file's folder, follows a link, and keeps the file's permissions. */
export function replaceFile(path: string, content: string | Buffer): void {
  const target = realPathOf(path);
  const draft = `${target}.${process.pid}.tmp`;
  try {
    mkdirSync(dirname(target), { recursive: true });
    // A rename would replace even a file that its owner has made read-only.
    if (existsSync(target)) accessSync(target, constants.W_OK);
    writeFileSync(draft, content, { flush: true, mode: statSync(target, { throwIfNoEntry: false })?.mode });
    rename(draft, target);
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    throw writeFailure(error, `${displayPath(path)} could not be written`, 'it and its folder');
  }
}

/** Lets one process at a time read and replace a file. A killed one leaves its lock, which the next takes over. */
export async function withLock<Result>(path: string, task: () => Result | Promise<Result>): Promise<Result> {
  const { lock } = await import('proper-lockfile');
  try {
    const target = realPathOf(path);
    mkdirSync(dirname(target), { recursive: true });
    // A long task or a paused process loses its lock, which by default would end the process.
    const onCompromised = () => {};
    const release = await lock(target, { realpath: false, retries: LOCK_RETRIES, onCompromised });
    try {
      return await task();
    } finally {
      await release().catch(onCompromised);
    }
  } catch (error) {
    const problem = `${displayPath(path)} could not be written`;
    if (errorCode(error) !== 'ELOCKED') throw writeFailure(error, problem, 'its folder');
    throw new TrailError(`${problem}, because another run is writing it.`, 'Try again when that has ended.');
  }
}

/**
 * A system error as one that says what to do. Any other error is given back as it is.
 * @param problem A sentence without its full stop.
 */
export function writeFailure(error: unknown, problem: string, place: string): unknown {
  const code = errorCode(error);
  if (!code || !(error instanceof Error && 'syscall' in error)) return error;
  if (code === 'ENOSPC' || code === 'EDQUOT') {
    return new TrailError(
      `${problem}, because the disk is full.`,
      'Nothing was changed. Free some space, and try again.',
    );
  }
  return new TrailError(`${problem} (${code}).`, `Nothing was changed. Check that you may write to ${place}.`);
}

/** Adds a block after a blank line, with the line ends that the text has. */
export function appendBlock(text: string, block: string): string {
  const added = `${text === '' ? '' : text.endsWith('\n') ? '\n' : '\n\n'}${block}\n`;
  return text + (text.includes('\r\n') ? added.replaceAll('\n', '\r\n') : added);
}
