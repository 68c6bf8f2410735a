// An id may be typed into the configuration, and its savepoint corrected, with no run between the two. So the cache
// keeps the fingerprint of every savepoint that a command has shown from a file that people edit.
import { groupBy } from '../../common/group.js';
import { recall, remember } from '../../files/cache.js';
import { isProse, kindByName } from '../../files/kinds.js';
import { type Entry, entriesOf, type Fingerprint } from '../../store/entries.js';
import { Names } from '../names.js';
import type { Rules } from '../settings.js';
import type { ArchivedSavepoint } from '../types.js';
import { likeness, type Traits, traitsOf } from './fingerprint.js';
import { chosenKey, chosenNames } from './rule-digest.js';

interface Sighting extends Traits {
  id: string;
  key: string;
  /** The ids before and after it in its file. */
  beside: (string | undefined)[];
  /** When it was first and last seen. */
  first: number;
  last: number;
}

export function rememberSightings(root: string, savepoints: ArchivedSavepoint[]): void {
  const editable = savepoints.filter(({ sources: [source] }) => isProse(kindByName(source?.path ?? '')));
  if (editable.length === 0) return;
  const [sightings, now] = [sightingsIn(root), Date.now()];
  const lineOf = ({ sources: [source] }: ArchivedSavepoint) => source?.line ?? 0;
  for (const [key, inFile] of groupBy(editable, ({ sequence }) => sequence.source)) {
    inFile.sort((a, b) => lineOf(a) - lineOf(b));
    for (const [index, record] of inFile.entries()) {
      const { id } = record;
      const beside = [inFile[index - 1]?.id, inFile[index + 1]?.id];
      sightings.set(id, { id, key, beside, first: sightings.get(id)?.first ?? now, last: now, ...traitsOf(record) });
    }
  }
  remember({ name: ['sightings', root] }, sightings);
}

/** For the choices of which the state has no fingerprint yet. */
export function fingerprintsFromSightings(rules: Rules, state: Entry[]): Fingerprint[] {
  const known = new Set(entriesOf(state, 'fingerprint').map(({ chosen }) => chosen));
  const unknown = chosenNames(rules).filter((name) => !known.has(chosenKey(name)));
  const sightings = unknown.length > 0 ? [...sightingsIn(rules.root).values()] : [];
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

function sightingsIn(root: string): Map<string, Sighting> {
  return recall({ name: ['sightings', root] }) ?? new Map();
}
