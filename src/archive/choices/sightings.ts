// An id may be typed into the configuration, and its savepoint corrected, with no run between the two. So the store
// keeps the fingerprint of every savepoint that a command has shown from a file that people edit.
import { attempt } from '../../common/errors.js';
import { groupBy } from '../../common/group.js';
import { isProse, kindByName } from '../../files/kinds.js';
import { type Entry, entriesOf, type Fingerprint } from '../../store/entries.js';
import { readSightings, type Sighting, saveSightings } from '../../store/sightings.js';
import { Names } from '../names.js';
import type { Rules } from '../settings.js';
import type { ArchivedSavepoint } from '../types.js';
import { likeness, traitsOf } from './fingerprint.js';
import { chosenKey, chosenNames } from './rule-digest.js';

export function rememberSightings(root: string, savepoints: ArchivedSavepoint[]): void {
  const editable = savepoints.filter(({ sources: [source] }) => isProse(kindByName(source?.path ?? '')));
  if (editable.length === 0) return;
  const known = new Map(readSightings(root).map((seen) => [seen.id, seen]));
  const latest = [...known.values()].reduce((most, { first }) => Math.max(most, first), 0);
  const now = editable.every(({ id }) => known.has(id)) ? latest : latest + 1;

  editable.sort((a, b) => (a.sources[0]?.line ?? 0) - (b.sources[0]?.line ?? 0));
  for (const [key, inFile] of groupBy(editable, ({ sequence }) => sequence.source)) {
    for (const [index, savepoint] of inFile.entries()) {
      const { id } = savepoint;
      const beside: Sighting['beside'] = [inFile[index - 1]?.id ?? null, inFile[index + 1]?.id ?? null];
      const seen = known.get(id) ?? { id, key, ...traitsOf(savepoint), beside, first: now };
      known.set(id, Object.assign(seen, { key, beside, last: now }));
    }
  }
  // A store that cannot be written must not stop a command that only reads.
  attempt(() => saveSightings(root, [...known.values()]));
}

/** For the choices of which the state has no fingerprint yet. */
export function fingerprintsFromSightings(rules: Rules, state: Entry[]): Fingerprint[] {
  const known = new Set(entriesOf(state, 'fingerprint').map(({ chosen }) => chosen));
  const unknown = chosenNames(rules).filter((name) => !known.has(chosenKey(name)));
  const sightings = unknown.length > 0 ? readSightings(rules.root) : [];
  const names = new Names(sightings.map((seen) => ({ id: seen.id, formerIds: [], name: null, seen })));

  return unknown.flatMap((name) =>
    names.certain(name).map(({ seen }): Fingerprint => {
      const { beside, first: _, last, ...own } = seen;
      const strangers = sightings.filter(
        (other) => other !== seen && other.first <= last && likeness(seen, other, other.key === seen.key) > 0,
      );
      const [before = null, after = null] = beside.map((id) => id && chosenKey(id));
      const unlike = strangers.map(({ id }) => chosenKey(id)).sort();
      return { type: 'fingerprint', chosen: chosenKey(name), between: [before, after], unlike, isInText: true, ...own };
    }),
  );
}
