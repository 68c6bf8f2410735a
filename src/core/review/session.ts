import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { TrailSources } from '../../archive/types.js';
import { TrailError } from '../../common/errors.js';
import type { Finding } from '../../common/finding.js';
import { once } from '../../common/once.js';
import { oneAtATime } from '../../common/one-at-a-time.js';
import { counted } from '../../common/wording.js';
import { withLock } from '../../common/writing.js';
import type { Settings } from '../../config/settings.js';
import { sizeOfAnswers } from '../../store/answers.js';
import type { TagFields } from '../add/new-tag.js';
import { type FoundMessage, searchChats } from '../chat-search.js';
import { updateCommitted } from '../committed/update.js';
import type { Follower } from '../follow.js';
import { previewFrom, type Snapshot, snapshotFrom } from '../snapshot.js';
import { markAt, markedAsSuggestion, parseAddress } from '../suggest/mark.js';
import { suggestionsAmong } from '../suggest/suggestions.js';
import type { Candidate, Suggestions } from '../suggest/types.js';
import type { Change } from './changes.js';
import { ChatShelf } from './chat-shelf.js';
import { undoAll } from './rewrites.js';
import { type Known, type SavedChange, saveChange } from './save.js';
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
  /** Undefined until they are asked for, unless a model has answered or there is nothing else to show. */
  suggestions(ids?: string[]): Promise<Suggestions | undefined>;
  messagesWith(query: string): Promise<FoundMessage[]>;
  markAt(at: string, headline: string, fields: TagFields): Promise<Candidate>;
  sourceTextAt(finding: Finding): Promise<SourceText | undefined>;
}

/** One run of `serve`: its token, the suggestions that it found, and the changes that can be undone. */
export class ReviewSession {
  readonly token = randomUUID();
  readonly #saved: SavedChange[] = [];
  readonly #queue = oneAtATime();
  #current: Review | undefined;
  #settings: Settings | undefined;
  #owners: { sources: TrailSources; settings: object; snapshot: Review['owners'] } | undefined;
  readonly #shelf = new ChatShelf();
  #isSuggesting = false;

  /** Called for each new reading. */
  reviewOf(sources: TrailSources, settings: Settings): Review {
    const built = once(() => snapshotFrom(sources, settings, settings.context ?? 'none'));
    const shelved = () => this.#shelf.read(sources, settings);
    this.#settings = settings;
    this.#current = {
      token: this.token,
      lastChange: () => this.#saved.at(-1),
      owners: this.#ownersFor(sources, settings),
      built,
      suggestions: async (ids) => {
        this.#isSuggesting ||= sizeOfAnswers(settings.root) > 0 || (await built()).trail.savepoints.length === 0;
        return this.#isSuggesting ? suggestionsAmong((await shelved()).candidates, await built(), { ids }) : undefined;
      },
      messagesWith: async (query) => searchChats(query, (await shelved()).chats, sources, settings),
      markAt: async (at, headline, fields) =>
        markAt(parseAddress(at), headline, fields, (await shelved()).chats, sources.found),
      sourceTextAt: (finding) => sourceTextAt(finding, sources, settings.mask),
    };
    return this.#current;
  }

  /** Each of these resolves to what was done, once the site shows it. */
  save(change: Change, follower: Follower): Promise<string> {
    return this.#inTurn(({ owners, built, suggestions }) =>
      this.#save(
        change,
        { owners, shown: built, suggestions: async () => (await suggestions(change.ids))?.list ?? [] },
        follower,
      ),
    );
  }

  mark(at: string, headline: string, fields: TagFields, follower: Follower): Promise<string> {
    return this.#inTurn(async ({ owners, built, markAt }) => {
      const marked = await markAt(at, headline, fields);
      const suggestions = async () => markedAsSuggestion(marked, await built());
      return this.#save({ action: 'keep', ids: [marked.id] }, { owners, shown: built, suggestions }, follower);
    });
  }

  undo(follower: Follower): Promise<string> {
    return this.#inTurn(async ({ owners }) => {
      const saved = this.#saved.at(-1);
      if (!saved) throw new TrailError('There is nothing to undo.', 'Only changes from this run of "serve" can be.');
      await withLock((await owners()).settings.configPath, () => undoAll(saved.rewrites));
      this.#saved.pop();
      await this.#show(saved, follower);
      return `Undone: ${saved.description}`;
    });
  }

  suggest(): Promise<string> {
    return this.#inTurn(async ({ suggestions }) => {
      this.#shelf.forget();
      this.#isSuggesting = true;
      const found = `Found ${counted((await suggestions())?.list.length ?? 0, 'suggestion')}`;
      // Undo stands beside these words, so they must say what it would take back.
      const last = this.#saved.at(-1);
      return last ? `${found}. Your last change: ${last.description}` : found;
    });
  }

  async #save(change: Change, known: Known, follower: Follower): Promise<string> {
    const saved = await saveChange(change, known);
    this.#saved.push(saved);
    await this.#show(saved, follower);
    return saved.description;
  }

  /** The change is saved by now, so a reading that fails is not its failure. The follower's own poll reports it. */
  async #show({ rewrites }: SavedChange, follower: Follower): Promise<void> {
    await (rewrites.length > 1 ? follower.readSources() : follower.readConfiguration()).catch(() => {});
    const changed = await updateCommitted(this.#settings as Settings);
    if (changed.length > 0) await follower.readSources().catch(() => {});
  }

  /** It holds the hidden and the held alike, so the commonest choices leave it as it is. */
  #ownersFor(sources: TrailSources, all: Settings): Review['owners'] {
    const { hide, keep, dismissed, unthreaded, configFiles, ...settings } = all;
    if (this.#owners?.sources !== sources || !isDeepStrictEqual(this.#owners.settings, settings)) {
      this.#owners = {
        sources,
        settings,
        snapshot: once(() => previewFrom(sources, { ...all, threads: false }, 'excerpt', 'owner')),
      };
    }
    return this.#owners.snapshot;
  }

  #inTurn(task: (review: Review) => Promise<string>): Promise<string> {
    return this.#queue(() => task(this.#current as Review));
  }
}
