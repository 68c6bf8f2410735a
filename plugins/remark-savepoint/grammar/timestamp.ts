/** Not from Intl, whose names differ between versions of Node and between browsers. */
export const MONTH_NAMES =
  'January February March April May June July August September October November December'.split(' ');

/** Hours east of UTC. A name that several zones share, such as CST or IST, is read as no zone. */
const ZONES = new Map(
  Object.entries({
    z: 0,
    utc: 0,
    gmt: 0,
    est: -5,
    edt: -4,
    cdt: -5,
    mst: -7,
    mdt: -6,
    pst: -8,
    pdt: -7,
    cet: 1,
    cest: 2,
  }),
);

const DAY = String.raw`(?<day>\d{1,2})(?:st|nd|rd|th)?`;
const MONTH_NAME = String.raw`(?<month>[a-z]{3,9})\.?`;
const DATES = [
  /^(?<year>\d{4})[-/.](?<month>\d{1,2})[-/.](?<day>\d{1,2})(?!\d)/,
  /^(?<year>\d{4})(?<month>\d{2})(?<day>\d{2})(?!\d)/,
  new RegExp(String.raw`^${MONTH_NAME} ${DAY},? (?<year>\d{4})(?!\d)`),
  new RegExp(String.raw`^${DAY} ${MONTH_NAME},? (?<year>\d{4})(?!\d)`),
];
const TIME = new RegExp(
  [
    '^(?:t|,? ?@ ?|,? at |,? |_| - )',
    String.raw`(?<hour>\d{1,2})(?:(?<mark>[:.-]?)(?<minute>\d{2})(?:\k<mark>(?<second>\d{2})(?:[.,]\d+)?)?)?`,
    String.raw` ?(?:(?<half>[ap])\.?m\.?)?`,
    String.raw` ?\(?(?<zone>[a-z]{1,5})? ?(?:(?<sign>[+-])(?<hours>\d{1,2})(?::?(?<minutes>\d{2}))?)?\)?$`,
  ].join(''),
);
const MINUTE = 60_000;
const LONGEST = 80;

type Parts = Partial<Record<string, string>>;

/** A time as UTC to the second, or a date alone. Null when the text is unreadable or could mean two days. */
export function readTimestamp(text: string): { timestamp: string; zoneless: boolean } | null {
  const written = text
    .replace(/\s+/g, ' ')
    .trim()
    .toLowerCase()
    .replace(/[\u2010-\u2015\u2212]/g, '-');
  if (written.length > LONGEST) return null;

  const match = DATES.map((pattern) => pattern.exec(written)).find((found) => found !== null);
  const date = match?.groups && readDate(match.groups);
  if (!date) return null;

  const rest = written.slice(match[0].length);
  if (/^ ?(?:z|utc)?$/.test(rest)) return { timestamp: date, zoneless: false };

  const parts = TIME.exec(rest)?.groups;
  const clock = parts ? readClock(parts) : null;
  if (!parts || clock === null) return null;

  const offset = readOffset(parts);
  if (Number.isNaN(offset)) return null;
  const timestamp = new Date(Date.parse(date) + clock - (offset ?? 0) * MINUTE).toISOString().replace('.000', '');
  return /^\d{4}-/.test(timestamp) ? { timestamp, zoneless: offset === null } : null;
}

/** True for a date such as `03/04/2025`, whose day and month are read differently around the world. */
export function isAmbiguousDate(text: string): boolean {
  return /^\d{1,2}[-/.]\d{1,2}[-/.]\d{2,4}(?!\d)/.test(text);
}

function readDate({ year, month = '', day = '' }: Parts): string | null {
  const monthNumber = Number(month) || MONTH_NAMES.findIndex((name) => name.toLowerCase().startsWith(month)) + 1;
  const date = `${year}-${String(monthNumber).padStart(2, '0')}-${day.padStart(2, '0')}`;
  const time = Date.parse(date);
  return !Number.isNaN(time) && new Date(time).toISOString().startsWith(date) ? date : null;
}

/** Milliseconds since midnight. */
function readClock({ hour, minute, second, half }: Parts): number | null {
  if (minute === undefined && half === undefined) return null;
  const [hours, minutes, seconds] = [Number(hour), Number(minute ?? 0), Number(second ?? 0)];
  if (hours > 23 || minutes > 59 || seconds > 59 || (half === 'a' && hours > 12)) return null;
  const hoursOfDay = half ? (hours % 12) + (half === 'p' ? 12 : 0) : hours;
  return (hoursOfDay * 60 + minutes) * MINUTE + seconds * 1000;
}

/** Minutes east of UTC: null without a zone, and NaN for one that cannot exist. */
function readOffset({ zone = '', sign, hours, minutes = '0' }: Parts): number | null {
  if (sign === undefined) {
    const named = ZONES.get(zone);
    return named === undefined ? null : named * 60;
  }
  if (Number(hours) > 23 || Number(minutes) > 59) return Number.NaN;
  return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
}
