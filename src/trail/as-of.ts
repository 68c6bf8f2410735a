import { UsageError } from '../common/errors.js';
import { addBacklinks } from './backlinks.js';
import type { Entry } from './record.js';
import { statusOf } from './status.js';
import type { Savepoint } from './types.js';

/** A savepoint with the status that it had at the time. */
export type Known = Entry & Pick<Savepoint, 'status' | 'backlinks'>;

const DATE = /^\d{4}(?:-\d\d(?:-\d\d(?:T\d\d:\d\d:\d\dZ)?)?)?$/;

/**
 * The kept savepoints up to an id, or to the end of a UTC year, month, day or second. Statuses are worked out afresh
 * and links to anything later are dropped, so nothing later shows through.
 */
export function knownAsOf(history: Entry[], asOf?: string): Map<string, Known> {
  const entries = (asOf === undefined ? history : upTo(history, asOf)).filter((entry) => !entry.abandoned);
  const ids = new Set(entries.map((entry) => entry.id));
  const unseen = new Set(history.map((entry) => entry.id).filter((id) => !ids.has(id)));
  const known = new Map<string, Known>();
  for (const entry of entries) {
    known.set(entry.id, {
      ...entry,
      links: entry.links.filter(({ to }) => to === null || !unseen.has(to)),
      // An unpublished successor has no known date, but it cannot be older than what it replaces.
      replacedByUnpublished: entry.replacedByUnpublished && entry.id !== asOf,
      status: 'standing',
      backlinks: [],
    });
  }
  addBacklinks(known);
  for (const entry of known.values()) entry.status = statusOf(entry);
  return known;
}

function upTo(history: Entry[], asOf: string): Entry[] {
  if (DATE.test(asOf)) {
    return history.filter(({ timestamp }) => timestamp !== null && timestamp.slice(0, asOf.length) <= asOf);
  }
  const index = history.findIndex((entry) => entry.id === asOf);
  if (index === -1) {
    throw new UsageError(
      `${JSON.stringify(asOf)} is neither a date nor a savepoint of this project.`,
      'Give a date such as 2026-03-14, or an id from "savepoint-trail list".',
    );
  }
  return history.slice(0, index + 1);
}
