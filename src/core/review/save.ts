import { existsSync, readFileSync, rmSync } from 'node:fs';
import { TrailError } from '../../common/errors.js';
import { displayPath } from '../../common/paths.js';
import { counted, shortened } from '../../common/wording.js';
import { replaceFile, withLock } from '../../common/writing.js';
import { rewriteConfig } from '../../config/rewrite.js';
import { LINK_LABELS } from '../../trail/labels.js';
import type { Savepoint } from '../../trail/types.js';
import { findSavepoint } from '../find-savepoint.js';
import type { Snapshot } from '../snapshot.js';
import { type Change, changedKeys } from './changes.js';
import { checkLink } from './check-link.js';

/** Null where there is no file. */
interface Rewrite {
  path: string;
  before: Buffer | null;
  after: Buffer | null;
}

export interface SavedChange {
  savepoints: Savepoint[];
  /** A sentence, such as `Hid “Use SQLite.”` */
  description: string;
  rewrites: Rewrite[];
}

/**
 * Writes a change to the configuration, all of it or none.
 * @param owners The owner's snapshot, in which the change's ids are looked up.
 */
export async function saveChange(change: Change, owners: Snapshot): Promise<SavedChange> {
  const { trail, settings } = owners;
  const savepoints = change.ids.map((id) => findSavepoint(trail.savepoints, id));
  const [first, second] = savepoints;
  if (change.action === 'link' && first && second) checkLink(first, second, change.type, trail);

  return withLock(settings.configPath, () => {
    const config = rewriteConfig(settings.configPath, (present) => changedKeys(change, savepoints, present, trail));
    const rewrites = [rewriteOf(settings.configPath, config)];
    write(rewrites);
    return { savepoints, description: describe(change, savepoints), rewrites };
  });
}

export function undoChange({ rewrites }: SavedChange, configPath: string): Promise<void> {
  return withLock(configPath, () => {
    const changed = rewrites.find(({ path, after }) => after && !contentOf(path)?.equals(after));
    if (changed) {
      throw new TrailError(
        `${displayPath(changed.path)} has been changed since.`,
        'Nothing was undone. Mend it by hand.',
      );
    }
    write(reversed(rewrites));
  });
}

function rewriteOf(path: string, text: string): Rewrite {
  return { path, before: contentOf(path), after: Buffer.from(text) };
}

function contentOf(path: string): Buffer | null {
  return existsSync(path) ? readFileSync(path) : null;
}

function write([first, ...rest]: Rewrite[]): void {
  if (!first) return;
  if (first.after) replaceFile(first.path, first.after);
  else rmSync(first.path);
  try {
    write(rest);
  } catch (error) {
    write(reversed([first]));
    throw error;
  }
}

function reversed(rewrites: Rewrite[]): Rewrite[] {
  return rewrites.toReversed().map(({ path, before, after }) => ({ path, before: after, after: before }));
}

function describe(change: Change, savepoints: Savepoint[]): string {
  const [first, second] = savepoints.map(({ headline }) => `“${shortened(headline, 60)}”`);
  const subject = savepoints.length === 1 ? first : counted(savepoints.length, 'savepoint');
  switch (change.action) {
    case 'hide':
      return `Hid ${subject}`;
    case 'keep':
      return `Kept ${subject}`;
    case 'edit':
      // The old headline is to appear nowhere.
      return `Edited the ${Object.keys(change.fields).join(' and ')} of ${change.fields.headline ? savepoints[0]?.id : subject}`;
    case 'file':
      return `Filed ${subject} under ${change.project}`;
    case 'link':
      if (change.type === 'none') return `Rejected the link from ${first} to ${second}`;
      return `Stated that ${first} ${LINK_LABELS[change.type].stated.toLowerCase()} ${second}`;
    case 'unthread':
      return `Took ${subject} out of its thread`;
    case 'rethread':
      return `Let ${subject} join a thread again`;
  }
}
