// A record's date, in the usual spellings of seven languages.
import { readTimestamp } from '../../../plugins/remark-savepoint/syntax.js';
import type { DecisionRecord } from '../types.js';
import { type Field, valuesOf } from './fields.js';
import { plainText } from './sections.js';

type Dated = Pick<DecisionRecord, 'date' | 'dateDoubt' | 'dateOrder' | 'datesByOrder'>;

const MONTHS = [
  'jan(?:uary?|vier|v|eiro)?|jänner|ene(?:ro)?',
  'feb(?:ruary?|rero)?|f[ée]v(?:rier|r|ereiro)?',
  'mar(?:ch|s|zo|ço)?|mär(?:z)?|maerz',
  'apr(?:il)?|avr(?:il)?|abr(?:il)?',
  'ma[yi]o?',
  'jun(?:e|io?|ho)?|juin',
  'jul(?:y|io?|ho)?|juil(?:let)?',
  'aug(?:ust)?|ao[uû]t|ago(?:sto)?',
  'sept?(?:ember|embre|iembre)?|set(?:embro|iembre)?',
  'o[ck]t(?:ober|obre|ubre)?|out(?:ubro)?',
  'nov(?:ember|embre|iembre|embro)?',
  'd[eéi][cz](?:ember|embre|iembre|embro)?',
];
const MONTH_PATTERNS = MONTHS.map((names) => new RegExp(`^(?:${names})$`, 'i'));
const MONTH = String.raw`(?<!\p{L})(?<month>${MONTHS.join('|')})(?!\p{L})\.?`;
const DAY = String.raw`(?<day>\d{1,2})(?:st|nd|rd|th|er|o|\.)?`;
const YEAR = String.raw`(?<year>(?:19|20)\d\d)`;
const GAP = '(?:(?: ?,)? (?:de |del |of )?|[-/,])';
const patternsOf = (sources: string[]) => sources.map((source) => new RegExp(`(?<!\\d)${source}(?!\\d)`, 'giu'));
const DAYS = patternsOf([
  String.raw`${YEAR} ?[-/.年] ?(?<month>\d{1,2}) ?[-/.月] ?(?<day>\d{1,2})`,
  String.raw`^${YEAR}(?<month>\d\d)(?<day>\d\d)`,
  `${YEAR}${GAP}${MONTH}${GAP}${DAY}`,
  `${DAY}${GAP}${MONTH}${GAP}${YEAR}`,
  `${MONTH}${GAP}${DAY}${GAP}${YEAR}`,
  String.raw`(?<first>\d{1,2})(?<mark>[-/.]) ?(?<second>\d{1,2})\k<mark> ?${YEAR}`,
  String.raw`(?<![\w/.])(?<first>\d\d?)(?<mark>/)(?<second>\d\d?)/(?<year>\d\d)(?![/\w])`,
  // Elsewhere in a line, this is as likely a version.
  String.raw`^\W*(?<first>\d\d)(?<mark>[/.])(?<second>\d\d)\k<mark>(?<year>\d\d)`,
]);
const WHOLE_MONTHS = patternsOf([
  `^${MONTH}${GAP}${YEAR}`,
  String.raw`^${YEAR} ?[-/年] ?(?<month>\d{1,2})(?![-/.]| ?月 ?\S*\d)`,
  String.raw`^(?<month>\d\d)[/.]${YEAR}`,
]);

const YEARLESS = patternsOf([
  `${DAY}${GAP}${MONTH}`,
  `${MONTH}${GAP}${DAY}`,
  String.raw`\d\d? ?月 ?\d\d?`,
  String.raw`^\W*\d\d?[-/.]\d\d?\W*$`,
]);

const BARE = new RegExp(String.raw`^(?:[^\p{L}]|${MONTH}|(?<!\p{L})(?:st|nd|rd|th|er|del?|of)\b|[年月日])*$`, 'iu');

export function dateOf(fields: Field[]): Dated {
  const stated = fields.filter(({ label }) => label === 'date').filter(isMeantAsDate);
  const written = [...stated.map(({ value }) => value), ...valuesOf(fields, 'created').filter(hasYear)];
  if (written[0])
    return written.map(dateIn).find(Boolean) ?? { date: null, dateDoubt: doubtAbout(written) ?? 'unread' };

  const inStatus = valuesOf(fields, 'status')
    .flatMap((status) => status.split('\n'))
    // The date of its end is not the date of the decision.
    .map((line) => line.replace(/(?:super[sc]eded|deprecated|replaced|amended).*/i, ''));
  const log = valuesOf(fields, 'changelog').flatMap((entries) => entries.split('\n'));
  // As in "Accepted (March 2024)".
  const month = dateIn(inStatus[0]?.replace(/^\W*\p{L}+\W*(?:in )?/u, '') ?? '');
  const own = inStatus.flatMap(datesIn)[0] ?? earliestOf(log.flatMap((line) => datesIn(line)[0] ?? [])) ?? month;
  if (own) return own;

  const others = valuesOf(fields, 'updated');
  const other = others.find((text) => datesIn(text).length > 0);
  // A line that holds nothing else is taken to be its own date.
  const isBare = fields.some(({ name, value }) => name === '' && value === other && BARE.test(value));
  if (other) return { date: null, ...(!isBare && { dateDoubt: 'other' }), ...datesIn(other)[0] };
  const places = [...valuesOf(fields, 'date'), ...valuesOf(fields, 'created'), ...inStatus, ...log, ...others];
  return { date: null, dateDoubt: doubtAbout(places) };
}

function doubtAbout(texts: string[]): 'yearless' | undefined {
  return texts.some((text) => matchesIn(plainText(text), YEARLESS).length > 0) ? 'yearless' : undefined;
}

/** "Data" is Portuguese for a date, and "Approved:" is as often followed by a name or a sentence. */
function isMeantAsDate({ name, value }: Field): boolean {
  if (!/^\W*data\W*$|ed\W*$/i.test(name)) return /[\p{L}\d]/u.test(value);
  if (value.length < 80) return hasYear(value);
  return datesIn(/^\W*data/i.test(name) ? value.slice(0, 30) : (value.split('\n')[0] ?? '')).length > 0;
}

function hasYear(text: string): boolean {
  return /(?:19|20)\d\d/.test(text);
}

function dateIn(text: string): Dated | undefined {
  const plain = plainText(text);
  const exact = readTimestamp(plain)?.timestamp;
  if (exact) return { date: exact };
  const [month] = matchesIn(plain.normalize('NFKC'), WHOLE_MONTHS).flatMap(
    (parts) => dayOf({ ...parts, day: '1' }) ?? [],
  );
  return datesIn(text)[0] ?? (month ? { date: month, dateDoubt: 'month' } : undefined);
}

function datesIn(text: string): Dated[] {
  const plain = plainText(text)
    .normalize('NFKC')
    .replace(/\p{Pd}/gu, '-');
  return matchesIn(plain, DAYS).flatMap(({ first, second, mark, ...parts }): Dated | [] => {
    const date = dayOf(first ? { ...parts, day: first, month: second } : parts);
    const monthFirst = first ? dayOf({ ...parts, day: second, month: first }) : null;
    // Only those who put the day first write dots.
    if (date && (!first || mark === '.' || date === monthFirst)) return { date };
    if (date && monthFirst) return { date: null, dateDoubt: 'order', datesByOrder: { day: date, month: monthFirst } };
    if (date) return { date, dateOrder: 'day' };
    return monthFirst ? { date: monthFirst, dateOrder: 'month' } : [];
  });
}

/** A changelog grows, so only its first day stays the same. Its other entries may show the order of day and month. */
function earliestOf(dates: Dated[]): Dated | undefined {
  const order = dates.find(({ dateOrder }) => dateOrder)?.dateOrder;
  const dayIn = ({ date, datesByOrder }: Dated) => date ?? datesByOrder?.[order ?? 'day'] ?? '';
  const [earliest] = dates.toSorted((a, b) => Date.parse(dayIn(a)) - Date.parse(dayIn(b)));
  return earliest && order ? { date: dayIn(earliest), dateOrder: order } : earliest;
}

type Parts = Partial<Record<string, string>>;

function matchesIn(text: string, patterns: RegExp[]): Parts[] {
  const matches = patterns.flatMap((pattern) => [...text.matchAll(pattern)]);
  return matches.sort((a, b) => a.index - b.index).map(({ groups }) => groups ?? {});
}

function dayOf({ year = '', month = '', day }: Parts): string | null {
  const number = Number(month) || MONTH_PATTERNS.findIndex((pattern) => pattern.test(month)) + 1;
  return readTimestamp(`${year.padStart(4, '20')}-${number}-${day}`)?.timestamp ?? null;
}
