// The whole view, and how it is written in the URL.
import { type ChartFilter, FILTERS } from './points.js';
import { DAY, lengthOf, SECOND, type TimeSpan } from './span.js';

/** A filter that is not set is an empty string. */
export interface View extends Record<ChartFilter, string> {
  q: string;
  /** A day, as `yyyy-mm-dd`. */
  asOf: string;
  selected: string;
  /** The slugs of the projects that show all their matters. */
  open: string[];
  /** Null fits whatever the filters leave. An end that the URL leaves out is infinite. */
  span: TimeSpan | null;
  /** The page of the list, or 0 for the chart. */
  list: number;
}

export const NO_FILTERS = { project: '', function: '', category: '', importance: '', q: '' };

const TIME = /^(\d{4}-\d\d-\d\d)(T\d\d:\d\d(?::\d\d(?:\.\d{3})?)?)?$/;

/** A date or a page number that makes no sense is left out. */
export function readView(search: string): View {
  const query = new URLSearchParams(search);
  const text = (name: string) => query.get(name)?.trim() ?? '';
  const view: View = {
    ...NO_FILTERS,
    q: text('q'),
    asOf: isDay(text('as-of')) ? text('as-of') : '',
    selected: text('selected'),
    open: [...new Set(query.getAll('open'))],
    span: readSpan(text('from'), text('to')),
    list: /^\d{1,6}$/.test(text('list')) ? Number(text('list')) : 0,
  };
  for (const filter of FILTERS) view[filter] = text(filter).toLowerCase();
  return view;
}

/** The query string, with its question mark, or nothing for the opening view. */
export function writeView(view: View): string {
  const { q, asOf, selected, open, span, list } = view;
  const pairs = [
    ['q', q],
    ...FILTERS.map((filter) => [filter, view[filter]]),
    ['as-of', asOf],
    ...open.map((slug) => ['open', slug]),
    ['from', span ? writeTime(span.from, span) : ''],
    ['to', span ? writeTime(span.to, span) : ''],
    ['selected', selected],
    ['list', list ? String(list) : ''],
  ];
  const text = new URLSearchParams(pairs.filter(([, value]) => value)).toString();
  return text && `?${text.replaceAll('%3A', ':')}`;
}

export function dayOf(at: number): string {
  return new Date(at).toISOString().slice(0, 10);
}

export function endOfDay(day: string): number {
  return Date.parse(day) + DAY;
}

export function isDay(text: string): boolean {
  const time = Date.parse(text);
  return !Number.isNaN(time) && dayOf(time) === text;
}

function readSpan(fromText: string, toText: string): TimeSpan | null {
  const from = readTime(fromText) ?? -Infinity;
  const to = isDay(toText) ? endOfDay(toText) : (readTime(toText) ?? Infinity);
  return from < to && (Number.isFinite(from) || Number.isFinite(to)) ? { from, to } : null;
}

function readTime(text: string): number | undefined {
  const [, day = '', time = 'T00:00'] = TIME.exec(text) ?? [];
  const at = Date.parse(`${day}${time}Z`);
  return isDay(day) && !Number.isNaN(at) ? at : undefined;
}

/** The axis is uneven, so even in a long span a second may be many pixels. */
function writeTime(at: number, span: TimeSpan): string {
  if (!Number.isFinite(at)) return '';
  const isLong = lengthOf(span) > 3600 * SECOND;
  const written = new Date(isLong ? Math.round(at / SECOND) * SECOND : at).toISOString();
  return written.replace(isLong ? /(?::00)?\.000Z$/ : /Z$/, '');
}
