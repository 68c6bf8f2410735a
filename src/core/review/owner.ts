import type { ContextLevel } from '../../archive/types.js';
import type { Sources } from '../../chats/types.js';
import type { Settings } from '../../config/settings.js';
import { archiveFrom, type Snapshot, snapshotFrom } from '../snapshot.js';
import { heldIds } from '../summary.js';

/**
 * Every savepoint that its owner could publish by changing the configuration: the hidden, the held and the filtered
 * too. What a source itself marks as private is still withheld, and all is masked.
 */
export async function ownersSnapshot(sources: Sources, settings: Settings, context: ContextLevel): Promise<Snapshot> {
  const unfiltered: Settings = {
    ...settings,
    threads: false,
    hide: [],
    keep: [...settings.keep, ...settings.hide],
    since: undefined,
    until: undefined,
    projects: { ...settings.projects, include: [], exclude: [] },
  };
  const held = heldIds((await archiveFrom(sources, unfiltered, 'none')).findings);
  return snapshotFrom(sources, { ...unfiltered, keep: [...unfiltered.keep, ...held] }, context);
}
