import { digest } from '../../common/digest.js';
import { groupBy } from '../../common/group.js';
import type { Fingerprint } from '../../store/entries.js';
import { ADDED_KEY, isInText } from '../extract/paths.js';
import type { Occurrence } from '../internal-types.js';
import { recordNumberOf } from '../names.js';
import { folderDigest } from '../projects.js';
import { likeness, sharesAnyWord, sharesMostWords, type Traits, traitsOf } from './fingerprint.js';
import { chosenKey } from './rule-digest.js';

/** The savepoints of a reading, as they stand beside each other. */
export class Neighbourhood {
  readonly #all: Occurrence[];
  readonly #live: Map<string, Occurrence[]>;
  readonly #traits = new Map<Occurrence, Traits>();

  constructor(occurrences: Occurrence[]) {
    this.#all = occurrences;
    this.#live = groupBy(
      occurrences.filter(({ collected }) => !collected),
      ({ key }) => key,
    );
  }

  fingerprintOf(occurrence: Occurrence, chosen: string): Fingerprint {
    const { id, key, conversation, message, depth, collected } = occurrence;
    const own: Fingerprint = {
      type: 'fingerprint',
      ...{ chosen, id, key, ...this.#traitsOf(occurrence), unlike: [] },
      ...{ project: projectOf(occurrence), number: numberOf(occurrence), isInText: isInText(occurrence) },
      ...(collected ? { isOfCopy: true } : { between: this.#neighboursOf(occurrence) }),
      ...(depth !== null && { place: { conversation, message, depth } }),
    };
    const alike = this.#all
      .filter((other) => other.id !== id && !other.collected === !collected)
      .filter(
        (other) =>
          this.#likeness(own, other) > 0 || ((collected || other.key !== key) && this.#isInPlaceOf(own, other)),
      );
    return { ...own, unlike: [...new Set(alike.map(({ id }) => chosenKey(id)))].sort() };
  }

  /**
   * The live occurrences that are most like a savepoint which its source no longer holds.
   * @param inDoubt Also takes one that is like it only by standing in its place, and any that has most of its words.
   */
  successorsOf(fingerprints: Fingerprint[], inDoubt: boolean): Occurrence[] {
    const strangers = new Set(fingerprints.flatMap(({ unlike, between = [] }) => [...unlike, ...between]));
    const scoreOf = (other: Occurrence) =>
      Math.max(
        ...fingerprints.map((was) => this.#likeness(was, other) + Number(inDoubt && this.#isInPlaceOf(was, other)) / 2),
      );
    const scored = this.#all
      .filter(({ id, collected }) => !collected && !strangers.has(chosenKey(id)))
      .map((other) => ({ other, score: scoreOf(other) }))
      .filter(({ score }) => score > 0);
    const best = Math.max(...scored.map(({ score }) => score));
    const hasItsWords = (other: Occurrence) => fingerprints.some((was) => sharesMostWords(was, this.#traitsOf(other)));
    return scored
      .filter(({ other, score }) => score === best || (inDoubt && hasItsWords(other)))
      .map(({ other }) => other);
  }

  /** Those that have since been written into its source with the same headline, as by an assistant that cannot see it. */
  repeatsOf(fingerprints: Fingerprint[]): Occurrence[] {
    const known = new Set(fingerprints.flatMap(({ id, unlike }) => [chosenKey(id), ...unlike]));
    return fingerprints.flatMap(({ key, headline }) =>
      (this.#live.get(key) ?? []).filter(
        (other) => headline && this.#traitsOf(other).headline === headline && !known.has(chosenKey(other.id)),
      ),
    );
  }

  /** People rename a note as they correct it, but a log is never corrected into another file. */
  #likeness(was: Traits & Pick<Fingerprint, 'key' | 'project' | 'isInText'>, other: Occurrence): number {
    if (isOfOtherProject(was, other)) {
      // It is in another repository's note, unless its project is what was corrected.
      const now = this.#traitsOf(other);
      return was.headline === now.headline || was.time === now.time ? likeness(was, now, false) : 0;
    }
    const isSameSource = was.key === other.key;
    return isSameSource || (was.isInText && isInText(other)) ? likeness(was, this.#traitsOf(other), isSameSource) : 0;
  }

  #isInPlaceOf(was: Fingerprint, other: Occurrence): boolean {
    const { key, between, isOfCopy } = was;
    if (!(between || isOfCopy) || isOfOtherProject(was, other)) return false;
    const same = (trait: keyof Traits) => was[trait] !== undefined && was[trait] === this.#traitsOf(other)[trait];
    const isAtEither = (isAt: (now: string | null, then: string | null, side: number) => boolean) =>
      between !== undefined && this.#neighboursOf(other).some((now, side) => isAt(now, between[side] ?? null, side));
    if (key === other.key)
      return isOfCopy ? same('day') : isAtEither((now, then, side) => now === then && (side === 0 || now !== null));

    // Its file may have been renamed at the same time.
    if (!was.isInText || !isInText(other)) return false;
    const hasItsNumber = was.number !== undefined && was.number === numberOf(other);
    return (
      hasItsNumber ||
      (same('time') && sharesAnyWord(was, other.record)) ||
      same('context') ||
      (same('day') && isAtEither((now, then) => now !== null && now === then))
    );
  }

  #neighboursOf(occurrence: Occurrence): [string | null, string | null] {
    const inSource = (this.#live.get(occurrence.key) ?? []).filter(({ place }) => place.path === occurrence.place.path);
    const at = (step: number) => inSource[inSource.indexOf(occurrence) + step]?.id;
    return [at(-1), at(1)].map((id) => (id ? chosenKey(id) : null)) as [string | null, string | null];
  }

  #traitsOf(occurrence: Occurrence): Traits {
    const traits = this.#traits.get(occurrence) ?? traitsOf(occurrence.record);
    this.#traits.set(occurrence, traits);
    return traits;
  }
}

function projectOf({ key, record: { project } }: Occurrence): string | undefined {
  return key === ADDED_KEY && project ? folderDigest(project) : undefined;
}

function numberOf(occurrence: Occurrence): string | undefined {
  const { record, fallback } = occurrence;
  return recordNumberOf(occurrence) === null
    ? undefined
    : digest(fallback.project ?? '', record.extra.series ?? '', record.extra.number ?? '');
}

function isOfOtherProject({ project }: Pick<Fingerprint, 'project'>, other: Occurrence): boolean {
  return project !== undefined && project !== (projectOf(other) ?? project);
}
