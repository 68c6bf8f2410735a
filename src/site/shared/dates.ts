// No Node imports: the browser shows dates with this too.
import { MONTH_NAMES } from '../../../plugins/remark-savepoint/syntax.js';
import type { Savepoint } from '../../trail/types.js';

export type Dated = Pick<Savepoint, 'timestamp' | 'timestampIsZoneless'>;
export type Dates = ReturnType<typeof createDates>;

export const UNDATED = 'undated';

/** `yyyy-mm` in UTC, so that a page's address does not depend on the zone that times are shown in. */
export function monthOf({ timestamp }: Dated): string {
  return timestamp?.slice(0, 7) ?? UNDATED;
}

/** `2026-10` as "October". */
export function monthName(month: string): string {
  return MONTH_NAMES[Number(month.slice(5, 7)) - 1] ?? '';
}

/** `2026-10` as "October 2026". */
export function monthLabel(month: string): string {
  return month === UNDATED ? 'Undated' : `${monthName(month)} ${month.slice(0, 4)}`;
}

/** "March to November 2026", or nothing when no savepoint has a date. The list is oldest first. */
export function spanLabel(savepoints: Dated[]): string {
  const first = savepoints[0]?.timestamp;
  const last = savepoints.findLast((savepoint) => savepoint.timestamp)?.timestamp;
  if (!first || !last) return '';
  if (monthLabel(first) === monthLabel(last)) return monthLabel(first);
  return `${first.slice(0, 4) === last.slice(0, 4) ? monthName(first) : monthLabel(first)} to ${monthLabel(last)}`;
}

export function isDateInferred({ timestampFrom }: Pick<Savepoint, 'timestampFrom'>): boolean {
  return timestampFrom !== null && timestampFrom !== 'tag';
}

export function markedIfInferred(date: string, savepoint: Pick<Savepoint, 'timestampFrom'>): string {
  return isDateInferred(savepoint) ? `${date} (inferred)` : date;
}

export function createDates(timeZone: string) {
  // Swedish writes dates as ISO 8601 does.
  const inZone =
    timeZone === 'UTC' ? null : new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'short' });

  /** A date alone, or a time without a zone, is shown as written. */
  function partsOf(timestamp: string, isZoneless: boolean) {
    const local = inZone && !isZoneless && timestamp.length > 10 ? inZone.format(new Date(timestamp)) : timestamp;
    return {
      day: Number(local.slice(8, 10)),
      month: monthName(local),
      year: local.slice(0, 4),
      time: local.slice(11, 16),
    };
  }

  const format =
    (write: (parts: ReturnType<typeof partsOf>, zone: string) => string) =>
    ({ timestamp, timestampIsZoneless }: Dated) =>
      timestamp ? write(partsOf(timestamp, timestampIsZoneless), timestampIsZoneless ? '' : ` ${timeZone}`) : 'Undated';

  return {
    timeZone,
    /** October 2026, in the zone, which at a month's edge is not the month of `monthOf`. */
    month: format(({ month, year }) => `${month} ${year}`),
    /** 9 Oct 2026 */
    day: format(({ day, month, year }) => `${day} ${month.slice(0, 3)} ${year}`),
    /** 9 October 2026, 21:14 UTC */
    full: format(({ day, month, year, time }, zone) => `${day} ${month} ${year}${time && `, ${time}${zone}`}`),
  };
}
