import { isDeepStrictEqual } from 'node:util';
import type { TrailSources } from '../../archive/settings.js';
import { SUGGESTED } from '../../archive/suggested.js';
import type { Place } from '../../common/finding.js';
import { once } from '../../common/memoize.js';
import { displayPath } from '../../common/paths.js';
import type { Settings } from '../../config/settings.js';
import { sizeOfAnswers } from '../../store/answers.js';
import { entriesOf } from '../../store/entries.js';
import { readState } from '../../store/state.js';
import type { Savepoint } from '../../trail/types.js';
import { searchChats } from '../chat-search.js';
import { previewFrom, type Snapshot, snapshotFrom } from '../snapshot.js';
import { suggestionsAmong } from '../suggest/suggestions.js';
import type { ChatCache } from './chat-cache.js';
import type { Views } from './effects.js';
import { parseItemKey } from './left-items.js';
import { pastChoices, type Subjects } from './past-choices.js';
import type { Review } from './review.js';
import { unreadableTags } from './unreadable-tags.js';

/** What all the readings of one run of `serve` share. */
interface Run extends Pick<Review, 'token' | 'problem'> {
  chats: ChatCache;
  isSuggesting: boolean;
}

/** The sources and the configuration as they were at one moment. */
export class Reading implements Review {
  readonly token: string;
  readonly #run: Run;
  readonly #ownersView: () => Promise<Snapshot>;
  #sourcePaths: Map<string, string> | undefined;

  constructor(
    readonly sources: TrailSources,
    readonly settings: Settings,
    run: Run,
    last?: Reading,
  ) {
    [this.#run, this.token] = [run, run.token];
    const isAsBefore =
      last?.sources === sources && isDeepStrictEqual(ofOwnersView(last.settings), ofOwnersView(settings));
    this.#ownersView = isAsBefore
      ? last.#ownersView
      : once(() => previewFrom(sources, { ...settings, threads: false }, 'excerpt', 'owner'));
  }

  readonly built = once(() => snapshotFrom(this.sources, this.settings, this.settings.context ?? 'none'));

  readonly unreadable = once(async () => {
    const masks = [this.settings, ...this.settings.others, ...this.sources.found.rules];
    return unreadableTags((await this.owners()).archive.findings, this.sources, masks);
  });

  readonly subjects = once(async (): Promise<Subjects> => {
    const ids = this.settings.dismissed.filter((name) => !parseItemKey(name));
    const asked = { ids, withDismissed: true };
    // Only the chats have the words of a dismissed suggestion, and reading them is slow.
    const found =
      ids.length > 0 && (await suggestionsAmong((await this.allChats()).candidates, await this.built(), asked));
    const dismissed = found ? found.list.map(({ savepoint }) => savepoint) : [];
    return { owners: await this.owners(), dismissed, unreadable: await this.unreadable() };
  });

  problem() {
    return this.#run.problem();
  }

  async owners(): Promise<Snapshot> {
    return { ...(await this.#ownersView()), settings: this.settings };
  }

  async views(): Promise<Views> {
    return { owners: await this.owners(), built: await this.built() };
  }

  allChats() {
    return this.#run.chats.read(this.sources, this.settings);
  }

  hasModelAnswered(): boolean {
    return sizeOfAnswers(this.settings.root) > 0;
  }

  async suggestions(ids?: string[]) {
    const built = await this.built();
    this.#run.isSuggesting ||= this.hasModelAnswered() || built.trail.savepoints.length === 0;
    return this.#run.isSuggesting ? suggestionsAmong((await this.allChats()).candidates, built, { ids }) : undefined;
  }

  async messagesWith(query: string) {
    return searchChats(query, (await this.allChats()).chats, this.sources, this.settings);
  }

  async pastChoices() {
    return pastChoices(await this.subjects());
  }

  placeOf({ extra, sequence, sources: [source] }: Savepoint): Place | undefined {
    if (!(SUGGESTED in extra)) return source;
    this.#sourcePaths ??= new Map(
      entriesOf(readState(this.settings.root), 'source').map(({ key, path }) => [key, path]),
    );
    const path = this.#sourcePaths.get(sequence.source);
    return path ? { path: displayPath(path), line: null } : undefined;
  }
}

/** The settings on which the owner's view depends. It shows hidden and held savepoints, so `hide` and `keep` are not among them. */
function ofOwnersView({ hide, keep, dismissed, unthreaded, configFiles, ...settings }: Settings) {
  return settings;
}
