import { execFile, spawnSync } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { attempt } from '../common/errors.js';
import { isInside } from '../common/paths.js';
import { decode } from './text.js';
import type { SourceFile } from './types.js';

const PLAIN_LOG = ['-c', 'log.showSignature=false'];

/** What git prints. It throws if git is missing or refuses. */
export async function git(folder: string, ...words: string[]): Promise<string> {
  return (await promisify(execFile)('git', [...PLAIN_LOG, ...words], optionsIn(folder))).stdout;
}

/** For the settings, which are read without waiting. Undefined if git is missing or refuses. */
export function gitSync(folder: string, words: string[], input?: string): string | undefined {
  const { status, stdout } = spawnSync('git', [...PLAIN_LOG, ...words], { ...optionsIn(folder), input });
  return status === 0 ? decode(stdout).trim() : undefined;
}

function optionsIn(cwd: string) {
  return { cwd, env: gitEnvironment(), maxBuffer: Number.POSITIVE_INFINITY, windowsHide: true };
}

/** Without what a git hook sets, which would point every call at the hook's own repository. */
export function gitEnvironment(): NodeJS.ProcessEnv {
  const { GIT_DIR, GIT_WORK_TREE, ...env } = process.env;
  return env;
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
    const stamp = await historyStampOf(path);
    histories.push({ path, isNamed: false, isOldCopy: false, isHistory: true, size: 0, stamp });
  }
  return histories;
}

/** 0 for a folder that has no commits, or is gone. */
export async function historyStampOf(folder: string): Promise<number> {
  const head = await git(folder, 'rev-parse', 'HEAD', '--is-shallow-repository').catch(() => '');
  return Number.parseInt(head.slice(0, 12), 16) + Number(head.includes('true')) || 0;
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

/** When files were first committed. Git is asked once for each repository, so one of these serves one reading. */
export class FirstCommits {
  private readonly byRepository = new Map<string, Promise<Map<string, number>>>();

  /** In seconds since 1970. Undefined for a file that git does not know, and in a shallow clone. */
  async of(file: string): Promise<number | undefined> {
    const folder = attempt(() => realpathSync.native(dirname(file)));
    const top = folder && repositoryOf(folder);
    if (!top) return undefined;
    const times = this.byRepository.get(top) ?? firstCommitsIn(top).catch(() => new Map());
    this.byRepository.set(top, times);
    return (await times).get(join(folder, basename(file)).normalize());
  }
}

/** A rename keeps a file's time. A copy does not, since most records begin as a copy of another. */
async function firstCommitsIn(top: string): Promise<Map<string, number>> {
  const times = new Map<string, number>();
  if (await isShallow(top)) return times;
  // Looking for renames among all of a repository's code would take far longer.
  const prose = ['md', 'mdx', 'markdown', 'txt', 'rst', 'adoc', 'asciidoc'].map((ending) => `:(icase)*.${ending}`);
  const changes = ['--name-status', '-z', '--find-renames', '-l0', '--diff-filter=AR', '--full-history', '--root'];
  const log = await git(top, 'log', '--reverse', '--format=%x01%at', ...changes, '--', ...prose);
  for (const commit of log.split('\x01')) {
    const time = Number.parseInt(commit, 10);
    for (const [, from, to = ''] of commit.matchAll(/(?:A|R\d+\0([^\0]+))\0([^\0]+)\0/g)) {
      times.set(join(top, to).normalize(), (from && times.get(join(top, from).normalize())) || time);
    }
  }
  return times;
}
