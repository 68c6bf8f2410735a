// What a source's path says about it.
import { relative, sep } from 'node:path';
import { nameOf } from '../../chats/origin.js';
import type { Origin } from '../../chats/types.js';
import { digest } from '../../common/digest.js';
import { withForwardSlashes } from '../../common/paths.js';
import type { ArchiveSettings } from '../types.js';

/** The name and its folder's name, which tell two `notes.md` apart and stay the same on another machine. */
export function fileKey(path: string): string {
  return digest(...withForwardSlashes(path).normalize('NFC').split('/').slice(-2));
}

/** The folders above a source were chosen by the owner, and say nothing of what is in it. */
export function stepsBelowSource(origin: Origin, sources: string[]): string[] {
  const name = nameOf(origin);
  const lengths = sources.filter((source) => name.startsWith(source + sep)).map((source) => source.length + 1);
  const steps = withForwardSlashes(name.slice(Math.max(0, ...lengths))).split('/');
  return lengths.length > 0 ? steps : steps.slice(-1);
}

/** macOS has a `/private` above many ordinary folders, so that name counts only below the source. */
export function isInPrivateFolder(origin: Origin, steps: string[]): boolean {
  return (
    /[\\/]_drafts[\\/]/i.test(nameOf(origin)) || steps.slice(0, -1).some((folder) => /^[._]?private$/i.test(folder))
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
