import { randomUUID } from 'node:crypto';
import type { Sources } from '../../chats/types.js';
import { TrailError } from '../../common/errors.js';
import type { Finding } from '../../common/finding.js';
import type { Settings } from '../../config/settings.js';
import type { Follower } from '../follow.js';
import { type Snapshot, snapshotFrom } from '../snapshot.js';
import type { Change } from './changes.js';
import { ownersSnapshot } from './owner.js';
import { type SavedChange, saveChange, undoChange } from './save.js';
import { type SourceText, sourceTextAt } from './source-text.js';

/** What the review page may know of one reading. Each snapshot is made when it is first asked for. */
export interface Review {
  /** A write must carry this, and another site cannot read it. */
  token: string;
  /** What Undo would take back. */
  lastChange(): SavedChange | undefined;
  owners(): Promise<Snapshot>;
  /** What a build with the same paths and options would publish. */
  built(): Promise<Snapshot>;
  sourceTextAt(finding: Finding): Promise<SourceText | undefined>;
}

/** One run of `serve`: its token, and the changes that can be undone. */
export class ReviewSession {
  readonly token = randomUUID();
  readonly #saved: SavedChange[] = [];
  #last: Promise<unknown> = Promise.resolve();
  #current: Review | undefined;

  /** Called for each new reading. */
  reviewOf(sources: Sources, settings: Settings): Review {
    this.#current = {
      token: this.token,
      lastChange: () => this.#saved.at(-1),
      owners: once(() => ownersSnapshot(sources, settings, 'excerpt')),
      built: once(() => snapshotFrom(sources, settings, settings.context ?? 'none')),
      sourceTextAt: (finding) => sourceTextAt(finding, sources, settings.mask),
    };
    return this.#current;
  }

  /** Resolves to what was done, once the site shows it. */
  save(change: Change, follower: Follower): Promise<string> {
    return this.#inTurn(follower, async (owners) => {
      const saved = await saveChange(change, owners);
      this.#saved.push(saved);
      return saved.description;
    });
  }

  undo(follower: Follower): Promise<string> {
    return this.#inTurn(follower, async ({ settings }) => {
      const saved = this.#saved.at(-1);
      if (!saved) throw new TrailError('There is nothing to undo.', 'Only changes from this run of "serve" can be.');
      await undoChange(saved, settings.configPath);
      this.#saved.pop();
      return `Undone: ${saved.description}`;
    });
  }

  #inTurn(follower: Follower, task: (owners: Snapshot) => Promise<string>): Promise<string> {
    const done = this.#last.then(async () => {
      if (!this.#current) throw new Error('Nothing has been read yet.');
      const description = await task(await this.#current.owners());
      // The change is saved by now, so a reading that fails is not its failure. The follower reports it.
      await follower.readConfiguration().catch(() => {});
      return description;
    });
    this.#last = done.catch(() => {});
    return done;
  }
}

function once<Result>(make: () => Promise<Result>): () => Promise<Result> {
  let result: Promise<Result> | undefined;
  return () => (result ??= make());
}
