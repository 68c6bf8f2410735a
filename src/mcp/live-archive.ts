import type { TrailSources } from '../archive/types.js';
import { once } from '../common/once.js';
import type { Settings } from '../config/settings.js';
import { detailsReader } from '../core/details.js';
import { type Follower, followArchive } from '../core/follow.js';
import { prepareSearch } from '../core/search.js';
import { type Snapshot, snapshotFrom } from '../core/snapshot.js';

interface Reading {
  snapshot: Snapshot;
  detailsOf: ReturnType<typeof detailsReader>;
}

export interface LiveArchive extends Follower {
  current(): Promise<Reading>;
}

/**
 * Does all the work for the first reading at once, so that calls are quick. A later one waits until it is asked for,
 * because an assistant's own log changes at every turn and it seldom asks.
 */
export async function openLiveArchive(
  readSettings: () => Settings,
  onError: (error: Error) => void,
): Promise<LiveArchive> {
  let lastGood: Reading | undefined;
  let current: LiveArchive['current'];

  async function read(sources: TrailSources, settings: Settings): Promise<Reading> {
    try {
      const snapshot = await snapshotFrom(sources, settings, settings.context ?? 'excerpt');
      lastGood = { snapshot, detailsOf: detailsReader(snapshot, sources) };
    } catch (error) {
      if (!lastGood) throw error;
      onError(error as Error);
    }
    return lastGood;
  }

  const onChange = async (sources: TrailSources, settings: Settings) => {
    current = once(() => read(sources, settings));
  };
  const archive = { ...(await followArchive(readSettings, { onChange, onError })), current: () => current() };

  const { snapshot, detailsOf } = await archive.current();
  prepareSearch(snapshot);
  const [first] = snapshot.trail.savepoints;
  if (first) await detailsOf(first.id, { before: 1 });
  return archive;
}
