// The one rule for what an id, a part of one, an `id:` name or a record's number refers to.
import { addTo, groupBy } from '../common/group.js';
import { typedNumber } from '../common/record-number.js';
import { ID_PATTERN } from './ids.js';
import type { Occurrence } from './internal-types.js';

export interface Named {
  id: string;
  formerIds: string[];
  name: string | null;
  /** A decision record's. */
  number?: number | null;
}

/** In a file, fewer characters are more likely a word than a part of an id. */
const SHORT_ID = /^(?:undated)?[\da-f-]{4,}$/;

export class Names<Item extends Named> {
  readonly #items: Item[];
  readonly #byName = new Map<string, Item[]>();

  constructor(items: Item[]) {
    this.#items = items;
    for (const item of items) {
      const names = [item.id, ...item.formerIds, item.name ?? item.id].map((name) => name.toLowerCase());
      for (const name of new Set(names)) addTo(this.#byName, name, item);
    }
  }

  /** All that have this id, former id, name or number, or else all that have it as a part of an id. */
  all(given: string, mayBeShort = SHORT_ID.test(plain(given))): Item[] {
    const hasPart = ({ id, formerIds }: Item) =>
      [id, ...formerIds].some((known) => known.includes(plain(given)) && ID_PATTERN.test(known));
    const number = typedNumber(given, true);
    const numbered = number === undefined ? [] : this.#items.filter((item) => item.number === number);
    return (
      this.#byName.get(plain(given)) ?? (numbered.length > 0 || !mayBeShort ? numbered : this.#items.filter(hasPart))
    );
  }

  /** As `all`, but one whose present id it is has no rival. */
  best(given: string, mayBeShort?: boolean): Item[] {
    const all = this.all(given, mayBeShort);
    const exact = all.filter(({ id }) => id === plain(given));
    return exact.length > 0 ? exact : all;
  }

  /** As `all`, but a part of an id that several have names none. */
  certain(given: string): Item[] {
    const all = this.all(given);
    return all.length === 1 || this.#byName.has(plain(given)) ? all : [];
  }
}

/** Each id once, with every name that a copy of it has. */
export function namesAmong(occurrences: Occurrence[]): Names<Named & { copies: Occurrence[] }> {
  return new Names(
    [...groupBy(occurrences, ({ id }) => id)].map(([id, copies]) => ({
      id,
      copies,
      name: copies.find(({ record }) => record.name)?.record.name ?? null,
      number: copies.map(recordNumberOf).find((number) => number !== null) ?? null,
      formerIds: copies.flatMap(({ formerIds, correctedFrom = [], record }) => [
        ...formerIds,
        ...correctedFrom,
        record.name ?? id,
      ]),
    })),
  );
}

/** Null for a tag, and for a decision record that has none. */
export function recordNumberOf({ format, record: { extra } }: Occurrence): number | null {
  return format === 'adr' && extra.number ? Number(extra.number) : null;
}

function plain(given: string): string {
  return given.trim().toLowerCase();
}
