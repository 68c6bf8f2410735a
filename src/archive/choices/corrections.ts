// Carries the owner's choices over to a savepoint whose words or date have been corrected.

import { groupBy } from '../../common/group.js';
import { type Entry, entriesOf, type Fingerprint, latestOf } from '../../store/entries.js';
import type { SourceFiles } from '../collected/outdated.js';
import { ADDED_KEY, isInText } from '../extract/paths.js';
import type { Occurrence } from '../internal-types.js';
import { namesAmong } from '../names.js';
import type { ArchiveSettings, Rules } from '../settings.js';
import { Neighbourhood } from './neighbourhood.js';
import { chosenKey, chosenNames } from './rule-digest.js';

/** A savepoint as a configuration names it, in a rule that could withhold it or its words. */
interface Choice {
  name: string;
  isHidden: boolean;
  fingerprints: Fingerprint[];
}

/** Sets `correctedFrom` on each occurrence that continues a chosen one, and gives what to remember. */
export function followCorrections(occurrences: Occurrence[], settings: ArchiveSettings, files: SourceFiles): Entry[] {
  const inForce = [settings, ...settings.others];
  const choices = choicesIn(inForce, settings.state);
  if (choices.length === 0) return [];
  const names = namesAmong(occurrences);
  const sources = new Neighbourhood(occurrences);

  return choices.flatMap((choice) => {
    const chosen = chosenKey(choice.name);
    const ids = new Set(choice.fingerprints.map(({ id }) => id));
    const named = names.certain(choice.name).flatMap(({ copies }) => copies);
    const present = [...new Set([...named, ...[...ids].flatMap((id) => names.best(id)[0]?.copies ?? [])])];
    // A collected copy knows less than its source did, so it only makes up for a fingerprint that is missing.
    const known = latestOf([
      ...present.filter(({ collected }) => collected).map((copy) => sources.fingerprintOf(copy, chosen)),
      ...choice.fingerprints,
    ]) as Fingerprint[];

    const live = present.filter(({ collected }) => !collected);
    const lost = [...groupBy(known, ({ key }) => key)].filter(([key]) => !live.some((one) => one.key === key));
    // Whatever was added next follows the same neighbour: in the added note, and on a branch that never had this one.
    const isInherited = inForce.some(({ inherited }) => inherited && chosenNames(inherited).includes(choice.name));
    const placed = (one: Fingerprint) => (one.key === ADDED_KEY || isInherited ? withoutPlace(one) : one);
    const successors = lost.map(([, fingerprints]) => sources.successorsOf(fingerprints.map(placed), choice.isHidden));
    const repeats = choice.isHidden ? sources.repeatsOf(known) : [];
    const gone = lost.flatMap(([key, fingerprints], index) =>
      successors[index]?.length === 0 && ['read', 'deleted'].includes(files.stateOf(key)) ? fingerprints : [],
    );

    for (const occurrence of new Set([...present, ...successors.flat(), ...repeats])) {
      if (named.includes(occurrence)) continue;
      occurrence.correctedFrom = [...(occurrence.correctedFrom ?? []), choice.name, ...known.map(({ id }) => id)];
    }
    // Its note may have been renamed too, and then only the correction shows that the collected copy is out of date.
    const current = [...live, ...successors.flat(), ...repeats];
    const replaced = present.filter(
      (copy) => isInText(copy) && current.length > 0 && !current.some(({ id }) => id === copy.id),
    );
    for (const copy of replaced) copy.absence = 'withdrawn';
    return latestOf([
      ...known,
      // Whatever is written in that place later is something else.
      ...gone.map(withoutPlace),
      ...current.flatMap((one) => {
        const fingerprint = sources.fingerprintOf(one, chosen);
        // A collected file may hold a record under its earlier title, and a host may read that file alone.
        return [one.id, ...(one.format === 'adr' ? one.formerIds : [])].map((id) => ({ ...fingerprint, id }));
      }),
      // Only its path can show that a record's file has been deleted, which frees its number.
      ...current.flatMap(({ format, key, place: { path } }): Entry[] =>
        format === 'adr' && path ? [{ type: 'source', key, path }] : [],
      ),
      ...replaced.map(({ id, key }) => ({ type: 'copy', id, key, is: 'withdrawn' }) as const),
    ]);
  });
}

function withoutPlace({ between: _, isOfCopy: __, ...rest }: Fingerprint): Fingerprint {
  return rest;
}

function choicesIn(rules: Rules[], state: Entry[]): Choice[] {
  const fingerprints = groupBy(entriesOf(state, 'fingerprint'), ({ chosen }) => chosen);
  const hidden = new Set(rules.flatMap(({ hide }) => hide));
  return [...new Set(rules.flatMap(chosenNames))].map((name) => ({
    name,
    isHidden: hidden.has(name),
    fingerprints: fingerprints.get(chosenKey(name)) ?? [],
  }));
}
