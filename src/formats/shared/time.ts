const ISO_TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?$/i;
/** As seconds this is the year 5138, and as milliseconds 1973. */
const MIN_MILLISECONDS = 1e11;
const YEAR_10000 = Date.UTC(10_000, 0);

/** Milliseconds since 1970, from ISO 8601 or from epoch seconds or milliseconds. A time without a zone is UTC. */
export function timeOf(value: unknown): number | null {
  const time = typeof value === 'number' ? fromEpoch(value) : fromIso(value);
  return time > 0 && time < YEAR_10000 ? time : null;
}

/** UTC to the second. */
export function formatTime(time: number | null): string | null {
  // A join makes one string, where a template would keep three for each message of a log.
  return time === null ? null : [new Date(time).toISOString().slice(0, 19), 'Z'].join('');
}

function fromEpoch(count: number): number {
  return count < MIN_MILLISECONDS ? count * 1000 : count;
}

function fromIso(value: unknown): number {
  const [, day, clock, zone = 'Z'] = (typeof value === 'string' && ISO_TIME.exec(value)) || [];
  return Date.parse(`${day}T${clock}${zone}`);
}
