import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { isInside } from '../common/paths.js';
import type { SourceFile } from './types.js';

/** What git prints. It throws if git is missing or refuses. */
export async function git(folder: string, ...words: string[]): Promise<string> {
  // A hook sets these, and they would point every call at its own repository.
  const { GIT_DIR, GIT_WORK_TREE, ...env } = process.env;
  const options = { cwd: folder, env, maxBuffer: Number.POSITIVE_INFINITY, windowsHide: true };
  return (await promisify(execFile)('git', ['-c', 'log.showSignature=false', ...words], options)).stdout;
}

/** The top of the repository that a folder is in. */
export function repositoryOf(folder: string): string | null {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? null : repositoryOf(dirname(folder));
}

/**
 * The histories among some sources: each source folder that is in a repository, and each repository below one. They
 * are stamped by their newest commit, so that they can be cached and watched as files are.
 */
export async function findHistories(sourceFolders: string[], files: SourceFile[]): Promise<SourceFile[]> {
  const folders = new Set(files.filter(({ isOldCopy }) => !isOldCopy).map(({ path }) => dirname(path)));
  for (const folder of folders) folders.add(dirname(folder));
  const isBelowSource = (folder: string) => sourceFolders.some((source) => isInside(folder, source));
  const nested = [...folders].filter((folder) => existsSync(join(folder, '.git')) && isBelowSource(folder));

  const histories: SourceFile[] = [];
  for (const path of new Set([...sourceFolders.filter(repositoryOf), ...nested.sort()])) {
    const head = await git(path, 'rev-parse', 'HEAD', '--is-shallow-repository').catch(() => '');
    const stamp = Number.parseInt(head.slice(0, 12), 16) + Number(head.includes('true'));
    histories.push({ path, isNamed: false, isOldCopy: false, isHistory: true, size: 0, stamp });
  }
  return histories;
}

/** A clone that lacks its older commits. */
export async function isShallow(folder: string): Promise<boolean> {
  return (await git(folder, 'rev-parse', '--is-shallow-repository')).trim() === 'true';
}

/** The file that git appends to on every commit, pull and checkout. */
export async function reflogOf(folder: string): Promise<string[]> {
  const path = await git(folder, 'rev-parse', '--path-format=absolute', '--git-path', 'logs/HEAD').catch(() => '');
  return path ? [path.trim()] : [];
}
