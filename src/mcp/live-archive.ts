import type { TrailSources } from '../archive/settings.js';
import { once } from '../common/memoize.js';
import type { Settings } from '../config/settings.js';
import { ownPartOf } from '../core/assistant/scope.js';
import { detailsReader } from '../core/details.js';
import { type Follower, followArchive } from '../core/follow.js';
import { prepareSearch } from '../core/search.js';
import { previewFrom, type Snapshot, snapshotFrom } from '../core/snapshot.js';

interface Served {
  snapshot: Snapshot;
  /** With the savepoints of other projects, which the assistant is not shown. */
  whole: Snapshot;
  detailsOf: ReturnType<typeof detailsReader>;
}

export interface LiveArchive extends Follower {
  current(): Promise<Served>;
}

/**
 * Does all the work for the first reading at once, so that calls are quick. A later one waits until it is asked for,
 * because an assistant's own log changes at every turn and it seldom asks.
 */
export async function openLiveArchive(
  readSettings: () => Settings,
  isOwnPartOnly: boolean,
  onError: (error: Error) => void,
): Promise<LiveArchive> {
  let lastGood: Served | undefined;
  let current: LiveArchive['current'];

  async function read(sources: TrailSources, settings: Settings): Promise<Served> {
    try {
      const detail = settings.context ?? 'excerpt';
      const whole = await snapshotFrom(sources, settings, detail);
      const snapshot = isOwnPartOnly
        ? await ownPartOf(whole, (narrowed) => previewFrom(sources, narrowed, detail))
        : whole;
      lastGood = { snapshot, whole, detailsOf: detailsReader(snapshot, sources) };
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
