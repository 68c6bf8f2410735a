import { type FSWatcher, statSync, watch } from 'node:fs';
import { type Listing, listFolder } from './listing.js';
import type { Folders } from './walk.js';

const POLL_MS = 400;

interface Watched {
  /** Null when the system would give no watcher, so that the folder is polled. */
  watcher: FSWatcher | null;
  /** Null when it is out of date. */
  listing: Listing | null;
  /** A watcher stays with its folder when that is moved away and another takes its name. */
  identity: string;
}

/** Lists folders for a walk, and remembers each listing until its folder changes. It costs one watcher a folder. */
export class FolderWatch implements Folders {
  private readonly watched = new Map<string, Watched>();
  private readonly visited = new Set<string>();
  private readonly poller: NodeJS.Timeout;
  private sourceIdentities: string;

  constructor(
    private readonly sources: string[],
    private readonly onChange: () => void,
  ) {
    this.sourceIdentities = sources.map(identityOf).join();
    this.poller = setInterval(() => this.poll(), POLL_MS);
  }

  /** Runs a walk, and then lets go of the folders that it no longer reached. */
  during<Result>(walk: () => Result): Result {
    this.visited.clear();
    const result = walk();
    for (const folder of this.watched.keys()) if (!this.visited.has(folder)) this.release(folder);
    return result;
  }

  list(folder: string): Listing {
    // Watching comes first, so that no change falls between the two.
    const watched = this.passThrough(folder);
    const listing = watched.listing ?? listFolder(folder);
    const isSettled = listing.files.every(({ stamp }) => !Number.isNaN(stamp));
    watched.listing = isSettled && watched.watcher ? listing : null;
    return listing;
  }

  passThrough(folder: string): Watched {
    this.visited.add(folder);
    const identity = identityOf(folder);
    if (this.watched.get(folder)?.identity !== identity) this.release(folder);
    const watched = this.watched.get(folder) ?? this.startWatching(folder, identity);
    this.watched.set(folder, watched);
    return watched;
  }

  close(): void {
    clearInterval(this.poller);
    for (const folder of this.watched.keys()) this.release(folder);
  }

  private startWatching(folder: string, identity: string): Watched {
    const watched: Watched = { watcher: null, listing: null, identity };
    const outdate = () => {
      watched.listing = null;
      this.onChange();
    };
    try {
      watched.watcher = watch(folder, outdate).on('error', () => {
        watched.watcher = null;
        outdate();
      });
    } catch {
      // Out of watchers (ENOSPC, EMFILE), or on a disk that has none.
    }
    return watched;
  }

  /** Nothing watches the folder above a source, so a source that comes back is noticed here too. */
  private poll(): void {
    const identities = this.sources.map(identityOf).join();
    const hasUnwatched = [...this.watched.values()].some(({ watcher }) => !watcher);
    if (hasUnwatched || identities !== this.sourceIdentities) this.onChange();
    this.sourceIdentities = identities;
  }

  private release(folder: string): void {
    this.watched.get(folder)?.watcher?.close();
    this.watched.delete(folder);
  }
}

function identityOf(path: string): string {
  try {
    const { dev, ino, birthtimeMs } = statSync(path);
    return `${dev} ${ino} ${birthtimeMs}`;
  } catch {
    return '';
  }
}
