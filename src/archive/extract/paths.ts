// What a source's path says about it.
import { dirname, relative, sep } from 'node:path';
import { nameOf } from '../../chats/origin.js';
import { projectOfFolder, savepointsOwner } from '../../chats/project.js';
import type { Conversation, Origin } from '../../chats/types.js';
import { digest } from '../../common/digest.js';
import { isInside, withForwardSlashes, withParents } from '../../common/paths.js';
import type { ArchiveSettings } from '../settings.js';

/** The name and its folder's name, which tell two `notes.md` apart and stay the same on another machine. */
export function fileKey(path: string): string {
  return digest(...withForwardSlashes(path).normalize('NFC').split('/').slice(-2));
}

/** Every trail's added note has this one. */
export const ADDED_KEY = fileKey('.savepoints/added.md');

/** The folders above a source were chosen by the owner, and say nothing of what is in it. */
export function stepsBelowSource(origin: Origin, sources: string[]): string[] {
  const name = nameOf(origin);
  const lengths = sources.filter((source) => name.startsWith(source + sep)).map((source) => source.length + 1);
  const steps = withForwardSlashes(name.slice(Math.max(0, ...lengths))).split('/');
  return lengths.length > 0 ? steps : steps.slice(-1);
}

/** Whether its source is a file that people keep and edit. Any other is a log, whose going says nothing. */
export function isInText({ format }: { format: string }): boolean {
  return ['markdown', 'mdx', 'text', 'html', 'adr'].includes(format);
}

/** The names of a chat's working folders and of those above them, as far as a home folder. */
export function foldersOf({ folder, laterFolders = [] }: Conversation, origin: Origin): string[] {
  // The folder that holds `.savepoints/` is a matter of the file's path, which differs between machines.
  if (!folder || savepointsOwner(origin.path)) return [];
  return [...new Set([folder, ...laterFolders].flatMap(namesAlong))];
}

/** The names in a folder's path, each once, from the top or from below a home folder. */
export function namesAlong(folder: string): string[] {
  const steps = folder.split(/[\\/]/);
  return [...new Set(steps.flatMap((_, index) => projectOfFolder(steps.slice(0, index + 1).join('/')) ?? []))];
}

/** The names of the folders that a file lies in, without those that it shares with a configuration's folder. */
export function foldersFrom(root: string, path: string): string[] {
  return withParents(dirname(path)).flatMap((folder) =>
    isInside(root, folder) ? [] : (projectOfFolder(folder) ?? []),
  );
}

export function sourceUrlOf(path: string, line: number | null, { sourceUrl, root }: ArchiveSettings): string | null {
  const steps = withForwardSlashes(relative(root, path)).split('/');
  // A path from outside the project is not in its public repository, and may hold a user name.
  if (!sourceUrl || steps[0] === '..' || steps[0]?.endsWith(':')) return null;
  return sourceUrl
    .replaceAll('{line}', String(line ?? 1))
    .replaceAll('{path}', steps.map(encodeURIComponent).join('/'));
}
