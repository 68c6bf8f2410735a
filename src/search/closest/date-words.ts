// Dates as people remember them: "last autumn", "in June", "early 2016". They are a preference, never a filter.
import { MONTH_NAMES } from '../../../plugins/remark-savepoint/syntax.js';

export interface Period {
  written: string;
  /** Such as "September to November 2025". */
  label: string;
  includes(day: Date): boolean;
}

type DateParts = Record<string, string | undefined>;
/** The first month, from 0, and how many there are. */
type Months = [first: number, count: number];

const DAY = 86_400_000;
/** Memory blurs, so a day this near a period is still somewhat preferred. */
const BLUR = 45 * DAY;
const PREFERENCE = { within: 2, near: 1.4 };

/** The seasons are those of the northern hemisphere. */
const PARTS_OF_A_YEAR = new Map<string, Months>([
  ...Object.entries<Months>({ spring: [2, 3], summer: [5, 3], autumn: [8, 3], fall: [8, 3], winter: [11, 3] }),
  ...Object.entries<Months>({ early: [0, 4], mid: [4, 4], late: [8, 4], sept: [8, 1] }),
  ...MONTH_NAMES.flatMap((name, month) =>
    [name, name.slice(0, 3)].map((written): [string, Months] => [written.toLowerCase(), [month, 1]]),
  ),
]);
/** These are a date only beside a word such as "in", or a year. */
const HAS_OTHER_MEANING = /^(?:\w{3}|march|spring|fall|sept)$/;
const NUMBERS = ['one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine', 'ten'];

const LEAD = 'in|during|around|from|last|this';
const YEAR = String.raw`(?:199|20\d)\d|(?:last|this) year`;
const DATE = new RegExp(
  String.raw`(?<=^|[\s(])(?:${[
    `(?:(?<lead>${LEAD}) )?(?:the )?(?<part>${[...PARTS_OF_A_YEAR.keys()].join('|')})(?:(?: of|,)?[ -](?<ofYear>${YEAR}))?`,
    String.raw`(?<count>last|this|a|\d\d?|${NUMBERS.join('|')}) (?<unit>week|month|year)s?(?<ago> ago)?`,
    String.raw`(?:(?:${LEAD}) )?(?<year>(?:199|20\d)\d)(?:-(?<month>0[1-9]|1[0-2])(?:-\d\d)?)?`,
    '(?<day>today|yesterday)',
  ].join('|')})(?=$|[\s,?!)]|\.(?!\w))`,
  'gi',
);

/** The first date in a text. */
export function readPeriod(text: string, today: Date): Period | undefined {
  for (const { 0: written, groups = {} } of text.matchAll(DATE)) {
    const lowerCase = Object.fromEntries(Object.entries(groups).map(([name, value]) => [name, value?.toLowerCase()]));
    const period = periodOf(lowerCase, today);
    if (period) return { written, ...period };
  }
  return undefined;
}

/** What to multiply a savepoint's score by. */
export function preferenceFor(day: string | null, period: Period | undefined): number {
  if (!day || !period) return 1;
  const includes = (shift: number) => period.includes(new Date(Date.parse(day) + shift));
  if (includes(0)) return PREFERENCE.within;
  return [-BLUR, -BLUR / 2, BLUR / 2, BLUR].some(includes) ? PREFERENCE.near : 1;
}

function periodOf(groups: DateParts, today: Date): Omit<Period, 'written'> | undefined {
  const { part, unit, year, month, day } = groups;
  if (part) return partOfYear(groups, today);
  if (unit) return timeAgo(groups, today);
  if (day) return days(today.getTime() - (day === 'today' ? 0 : DAY), 1);
  // A year to come is some other number, such as a port.
  if (Number(year) > today.getUTCFullYear() + 1) return undefined;
  return months(Number(year), month ? [Number(month) - 1, 1] : [0, 12]);
}

function partOfYear({ lead, part = '', ofYear }: DateParts, today: Date) {
  const [first, count] = PARTS_OF_A_YEAR.get(part) ?? [0, 12];
  const thisYear = today.getUTCFullYear();
  if (ofYear) return months(Number(ofYear) || thisYear - Number(ofYear.startsWith('last')), [first, count]);
  if (/^(?:early|mid|late)$/.test(part) || (!lead && HAS_OTHER_MEANING.test(part))) return undefined;
  // "Last" is the latest that is over, and "this" the latest that has begun.
  const yearsSince = (month: number) => Math.floor((today.getUTCMonth() - month) / 12);
  if (lead === 'last') return months(thisYear + yearsSince(first + count), [first, count]);
  if (lead === 'this') return months(thisYear + yearsSince(first), [first, count]);
  const names = count > 1 ? `${monthName(first)} to ${monthName(first + count - 1)}` : monthName(first);
  return { label: `${names} of any year`, includes: (day: Date) => (day.getUTCMonth() - first + 12) % 12 < count };
}

function timeAgo({ count = '', unit, ago }: DateParts, today: Date) {
  if (!ago && count !== 'last' && count !== 'this') return undefined;
  const back = count === 'last' || count === 'a' ? 1 : Number(count) || NUMBERS.indexOf(count) + 1;
  if (unit === 'year') return months(today.getUTCFullYear() - back, [0, 12]);
  if (unit === 'month') return months(today.getUTCFullYear(), [today.getUTCMonth() - back, 1]);
  const sinceMonday = (today.getUTCDay() + 6) % 7;
  return days(today.getTime() - (sinceMonday + 7 * back) * DAY, 7);
}

function months(year: number, [first, count]: Months) {
  const start = new Date(Date.UTC(year, first));
  const last = new Date(Date.UTC(year, first + count, 0));
  const from = start.getUTCFullYear() === last.getUTCFullYear() ? monthName(start.getUTCMonth()) : monthLabel(start);
  const label = `${count === 1 ? `1 to ${last.getUTCDate()}` : `${from} to`} ${monthLabel(last)}`;
  return { label, includes: (day: Date) => day >= start && day.getTime() < last.getTime() + DAY };
}

function days(time: number, count: number) {
  const start = new Date(time - (time % DAY));
  const label = `${count > 1 ? 'the week from ' : ''}${start.getUTCDate()} ${monthLabel(start)}`;
  return { label, includes: (day: Date) => day >= start && day.getTime() < start.getTime() + count * DAY };
}

function monthLabel(date: Date): string {
  return `${monthName(date.getUTCMonth())} ${date.getUTCFullYear()}`;
}

function monthName(month: number): string {
  return MONTH_NAMES[month % 12] ?? '';
}
