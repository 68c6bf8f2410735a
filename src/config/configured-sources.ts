// What a trail's configuration asks to be read: its sources, its assistants' logs, and the repositories that joined it.

import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { OwnLogs } from '../chats/types.js';
import { attempt } from '../common/errors.js';
import { isInside, realPathOf } from '../common/paths.js';
import { entriesOf } from '../store/entries.js';
import { worktreesOf } from '../store/location.js';
import { readState } from '../store/state.js';
import { absolute } from './absolute.js';
import { configFilesIn, readConfig } from './file.js';
import { formerFoldersOf, renamesOf } from './former-folders.js';
import type { Config } from './schema.js';
import { ownFilesIn, usualSourcesIn } from './trail-files.js';

export interface Configured {
  paths: string[];
  ownLogs: OwnLogs | undefined;
  /** The joined repositories that are there, and those that are not. */
  repositories: string[];
  absent: string[];
  renames: Record<string, string>;
}

/** Claude Code and Cursor name a project's folder of logs so. */
export function slugOf(folder: string): string {
  return folder.replace(/[^a-z\d]/gi, '-');
}

export function configuredSources(config: Config, root: string): Configured {
  const listed = absolute(config.repositories, root);
  const joined = listed.filter((folder) => existsSync(folder));
  const ofJoined = joined.map((folder) => {
    const { named, logs } = sourcesOf(readConfig(...configFilesIn(folder)), folder);
    return {
      named: [...named.filter((path) => isInside(path, folder) && existsSync(path)), ...ownFilesIn(folder)],
      logs,
    };
  });
  const all = [sourcesOf(config, root), ...ofJoined];
  const named = all.flatMap((one) => one.named);
  const logs = all.map((one) => one.logs);
  const paths = [...new Set(logs.flatMap((one) => one.paths))].filter(
    (path) => !named.some((folder) => isInside(path, folder)),
  );
  const ownLogs = {
    paths,
    dedicated: logs.flatMap((one) => one.dedicated),
    folders: logs.flatMap((one) => one.folders),
  };
  return {
    paths: [...new Set([...named, ...paths])],
    ownLogs: paths.length > 0 ? ownLogs : undefined,
    repositories: joined,
    absent: listed.filter((folder) => !joined.includes(folder)),
    renames: Object.assign({}, ...[...joined, root].map(renamesOf)),
  };
}

function sourcesOf(config: Config, root: string): { named: string[]; logs: OwnLogs } {
  const own = absolute(config.ownLogs, root);
  const listed = absolute(config.sources, root);
  // Someone who lists such a folder a second time wants all its chats.
  const named = listed.filter((path, index) => !own.includes(path) || listed.indexOf(path) < index);
  const folders = own.length > 0 ? foldersOf(root) : [];
  const paths = [...new Set([...own, ...own.flatMap((path) => siblingsOf(path, folders))])].filter((path) =>
    existsSync(path),
  );
  const dedicated = paths.filter((path) => folders.some((folder) => bare(slugOf(folder)) === bare(basename(path))));
  return {
    named: [
      ...(named.length > 0 ? named : absolute(usualSourcesIn(root), root)),
      ...absolute(config.hostSources, root),
    ],
    logs: { paths, dedicated, folders },
  };
}

/** Where the repository's chats were held. */
function foldersOf(root: string): string[] {
  const worktrees = entriesOf(readState(root), 'worktree').map(({ path }) => path);
  return [...new Set([root, realPathOf(root), ...worktreesOf(root), ...worktrees, ...formerFoldersOf(root)])];
}

/** A chat that was started in a subfolder, in a worktree or after a move is filed under that folder's name. */
function siblingsOf(path: string, folders: string[]): string[] {
  const slugs = folders.map((folder) => bare(slugOf(folder)));
  return (attempt(() => readdirSync(dirname(path))) ?? [])
    .filter((name) => slugs.some((slug) => `${bare(name)}-`.startsWith(`${slug}-`)))
    .map((name) => join(dirname(path), name));
}

function bare(slug: string): string {
  return slug.replace(/^-/, '');
}
