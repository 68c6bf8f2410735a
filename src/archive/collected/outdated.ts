// A collected savepoint outlives its source. But a source that is still there, and no longer gives it, is a choice, and
// so is deleting a file that was published whole.

import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { hasPrivateStep } from '../../chats/private.js';
import { digest } from '../../common/digest.js';
import { attempt } from '../../common/errors.js';
import { groupBy } from '../../common/group.js';
import { isInside } from '../../common/paths.js';
import { Exclusions } from '../../files/exclude.js';
import { type Entry, entriesOf } from '../../store/entries.js';
import { likeness, traitsOf } from '../choices/fingerprint.js';
import { ADDED_KEY, fileKey, isInText } from '../extract/paths.js';
import type { Occurrence } from '../internal-types.js';
import type { ArchiveSettings, TrailSources } from '../settings.js';
import { SUGGESTED } from '../suggested.js';

type SourceState = 'read' | 'private' | 'excluded' | 'deleted' | 'unknown';

/** The added notes of several repositories have one key, so there each savepoint's file is noted by itself. */
export function sourceKeyOf({ id, key }: Occurrence): string {
  return key === ADDED_KEY ? digest(id, key) : key;
}

/** What has become of the files that savepoints came from. */
export class SourceFiles {
  readonly #sources: TrailSources;
  readonly #settings: ArchiveSettings;
  readonly #paths: Map<string, string>;
  readonly #exclusions: Exclusions;
  /** The keys of the files that were in `hostSources`, if all those folders are being read. */
  readonly #ofHost: Set<string>;
  #privateNames: Set<string> | undefined;
  #listing: { states: Map<string, SourceState>; byKey?: Map<string, string[]> } | undefined;

  constructor(sources: TrailSources, settings: ArchiveSettings) {
    [this.#sources, this.#settings] = [sources, settings];
    this.#paths = new Map(entriesOf(settings.state, 'source').map(({ key, path }) => [key, path]));
    this.#exclusions = new Exclusions(settings);
    const { hostSources, paths, state } = settings;
    const areRead = hostSources.length > 0 && hostSources.every((one) => paths.some((path) => isInside(one, path)));
    this.#ofHost = new Set(areRead ? entriesOf(state, 'of-host').map(({ key }) => key) : []);
  }

  pathOf(key: string): string | undefined {
    return this.#paths.get(key);
  }

  /** The key under which the file of this copy is known. */
  keyOf(copy: Occurrence): string {
    return [sourceKeyOf(copy)].find((key) => this.#paths.has(key)) ?? copy.key;
  }

  stateOf(key: string): SourceState {
    this.#listing ??= { states: statesOf(this.#sources) };
    const listing = this.#listing;
    const path = this.pathOf(key);
    if (path) {
      const source = this.#settings.paths.find((given) => isInside(path, given)) ?? dirname(path);
      if (this.#exclusions.covers(path, source)) return 'excluded';
      if (listing.states.has(path) || existsSync(path)) return listing.states.get(path) ?? 'unknown';
      // An excluded file is not read, so only its name can show that the note was moved there.
      return this.#sources.found.excluded.some((other) => basename(other) === basename(path)) ? 'excluded' : 'deleted';
    }
    listing.byKey ??= groupBy(
      [...listing.states.keys()].filter((one) => !this.#isAmbiguous(one)),
      fileKey,
    );
    const namesakes = listing.byKey.get(key)?.map((namesake) => listing.states.get(namesake)) ?? [];
    // Two folders may have one name, and then the file that says the least decides.
    return (
      (['unknown', 'read'] as const).find((state) => namesakes.includes(state)) ??
      namesakes[0] ??
      (this.#ofHost.has(key) ? 'deleted' : 'unknown')
    );
  }

  /** A file that was moved has only its name left to be known by. */
  isNowPrivate(key: string): boolean {
    const [path, state] = [this.pathOf(key), this.stateOf(key)];
    if (state !== 'deleted' || !path) return state === 'private';
    this.#privateNames ??= new Set(
      this.#sources.found.files.flatMap((file) => (hasPrivateStep(file.path) ? basename(file.path) : [])),
    );
    return this.#privateNames.has(basename(path));
  }

  /** A folder of records that is empty or gone may only have moved. */
  isRemovedOnPurpose({ key, format }: Occurrence): boolean {
    const path = this.pathOf(key) ?? '';
    const isOfHost = this.#ofHost.has(key) || this.#settings.hostSources.some((folder) => isInside(path, folder));
    return isOfHost || (format === 'adr' && Boolean(attempt(() => readdirSync(dirname(path)).length)));
  }

  /** Every trail has an `added.md`, and a host that reads its own cannot tell what was collected from another's. */
  #isAmbiguous(path: string): boolean {
    return (
      basename(path) === 'added.md' &&
      this.#sources.conversations.every(({ messages }) => messages[0]?.origin.path === path)
    );
  }
}

/**
 * Marks each collected copy that its source has since withdrawn, excluded or made private. What a source said is to be
 * remembered, so that it still holds when that source is deleted.
 */
export function markOutdated(
  collected: Occurrence[],
  live: Occurrence[],
  files: SourceFiles,
  settings: ArchiveSettings,
) {
  const liveById = groupBy(live, ({ id }) => id);
  const remembered = new Map(entriesOf(settings.state, 'copy').map(({ id, key, is }) => [id + key, is]));
  const restored = new Set(
    entriesOf(settings.state, 'restored')
      .map(({ id }) => id)
      .filter((id) => settings.keep.includes(id)),
  );
  const namesakes = new Set([
    ...entriesOf(settings.state, 'namesakes').map(({ key }) => key),
    ...namesakesAmong(collected, live, files),
  ]);
  const learnt: Entry[] = [...namesakes].map((key) => ({ type: 'namesakes', key }));
  const ofDeletedNotes = new Set<string>();

  for (const copy of collected) {
    const { id, key, format, record } = copy;
    const copies: Occurrence[] = liveById.get(id) ?? [];
    const isThere = copies.some((other) => other.key === key);
    const isOfOtherMachine = namesakes.has(key) && !remembered.has(id + key);
    const source = isThere ? 'read' : isOfOtherMachine ? 'unknown' : files.stateOf(files.keyOf(copy));
    // A suggestion never had a tag, and a record's file is read as one only when that is asked for.
    const mustHoldTag =
      isInText(copy) && !(SUGGESTED in record.extra) && (format !== 'adr' || settings.records?.includes(format));

    const was = remembered.get(id + key) ?? 'present';
    let is = copies.length > 0 && was === 'private' ? 'present' : was;
    if (source === 'read' || source === 'private') is = isThere || !mustHoldTag ? 'present' : 'withdrawn';
    if (source === 'deleted' && mustHoldTag && files.isRemovedOnPurpose(copy)) is = 'withdrawn';
    if ((source === 'private' && isInText(copy)) || copies.some(({ isPrivate }) => isPrivate)) is = 'private';
    if (SUGGESTED in record.extra && (copy.isPrivate || files.isNowPrivate(files.keyOf(copy)))) is = 'private';
    if (is !== was || (isThere && isOfOtherMachine)) learnt.push({ type: 'copy', id, key, is });

    copy.sourcePath ??= files.pathOf(files.keyOf(copy));
    copy.isPrivate ||= is === 'private';
    if (source === 'excluded') copy.absence = 'excluded';
    else if (is === 'withdrawn' && !restored.has(id)) copy.absence = 'withdrawn';
    else if (source === 'deleted' && mustHoldTag && copies.length === 0) ofDeletedNotes.add(id);
  }
  return { learnt, ofDeletedNotes };
}

/** The keys of notes that this machine reads for the first time, and whose tags are nothing like those collected. */
function namesakesAmong(collected: Occurrence[], live: Occurrence[], files: SourceFiles): string[] {
  const liveByKey = groupBy(live, ({ key }) => key);
  const isAlike = (copy: Occurrence, other: Occurrence) =>
    copy.id === other.id || likeness(traitsOf(copy.record), traitsOf(other.record), true) > 0;
  return [...groupBy(collected.filter(isInText), ({ key }) => key)].flatMap(([key, copies]) => {
    const own = files.pathOf(key) ? undefined : liveByKey.get(key);
    return own?.every((other) => !other.isPrivate && !copies.some((copy) => isAlike(copy, other))) ? key : [];
  });
}

function statesOf({ found, conversations, findings }: TrailSources): Map<string, SourceState> {
  const inState = (state: SourceState, paths: (string | null | undefined)[]) =>
    paths.map((path) => [path ?? '', state] as const);
  return new Map([
    ...inState(
      'read',
      found.files.filter(({ isOldCopy }) => !isOldCopy).map(({ path }) => path),
    ),
    // A file that could not be read has not lost its tags.
    ...inState(
      'unknown',
      findings.filter(({ severity }) => severity !== 'info').map(({ path }) => path),
    ),
    ...inState(
      'private',
      conversations.filter(({ draft }) => draft).map(({ messages }) => messages[0]?.origin.path),
    ),
    ...inState('excluded', found.excluded),
  ]);
}
