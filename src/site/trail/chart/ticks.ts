import { bisectLeft } from 'd3-array';
import { type TimeInterval, utcDay, utcHour, utcMinute, utcMonth, utcYear } from 'd3-time';
import { monthName } from '../../shared/dates.js';
import { holds, type TimeSpan } from './span.js';
import type { TimeScale } from './time-scale.js';

export interface Tick {
  x: number;
  label: string;
  /** For a folded gap. Its label is centred on it. */
  width?: number;
}

export interface Axis {
  scale: TimeScale;
  span: TimeSpan;
  width: number;
  /** A time outside the span gets a place off the screen. */
  xOf(time: number): number;
  /** The days, as times, that hold a savepoint with no hour. They get no hours on the axis. */
  hourless: Set<number>;
}

interface UnitStart {
  time: number;
  level: number;
}

const month = (iso: string) => monthName(iso).slice(0, 3);
const day = (iso: string) => `${Number(iso.slice(8, 10))} ${month(iso)}`;
const clock = (iso: string) => iso.slice(11, 16);

/** Each unit, with its label alone and in full. */
const UNITS: [TimeInterval, (iso: string) => string, (iso: string) => string][] = [
  [utcYear, (iso) => iso.slice(0, 4), (iso) => iso.slice(0, 4)],
  [utcMonth, month, (iso) => `${month(iso)} ${iso.slice(0, 4)}`],
  [utcDay, day, dayLabel],
  [utcHour, clock, (iso) => `${dayLabel(iso)}, ${clock(iso)}`],
  [utcMinute, clock, (iso) => `${dayLabel(iso)}, ${clock(iso)}`],
];
const [MONTHS, DAYS] = [1, 2];
const CHARACTER_WIDTH = 7;
const SPACE = 14;
/** A unit is divided into the next smaller when it is this wide. */
const DIVIDED_WIDTH = 170;

/** `2026-10-09` as "9 Oct 2026". */
export function dayLabel(iso: string): string {
  return `${day(iso)} ${iso.slice(0, 4)}`;
}

/** The labels that fit, left to right. The scale is uneven, so each stretch gets the smallest unit it has room for. */
export function ticksOf(axis: Axis): Tick[] {
  const gaps = gapTicks(axis);
  const placed: TimeSpan[] = [];
  const fits = ({ x, label, width }: Tick) => {
    const length = label.length * CHARACTER_WIDTH;
    const from = width ? x + (width - length) / 2 : x;
    // A length is an estimate, which is generous for words and tight for a short form such as "6mo".
    const margin = label.includes(' ') ? -2 : 4;
    const extent = width ? { from: from - margin, to: from + length + margin } : { from, to: from + length + SPACE };
    const isFree =
      from + length <= axis.width && placed.every((other) => extent.to <= other.from || other.to <= extent.from);
    if (isFree) placed.push(extent);
    return isFree;
  };
  const labelledGaps = gaps.map((gap) => (fits(gap) ? gap : { ...gap, label: '' }));
  return [...labelledGaps, ...timeTicks(axis).filter(fits)].sort((a, b) => a.x - b.x);
}

function gapTicks({ scale, width: axisWidth, xOf }: Axis): Tick[] {
  return scale.gaps.flatMap(({ from, to, label }) => {
    const x = Math.max(xOf(from), 0);
    const width = Math.min(xOf(to), axisWidth) - x;
    const short = label.replace(/ (?:(w)eek|(mo)nth|(y)ear)s?/, '$1$2$3');
    return width > 0 ? [{ x, width, label: label.length * CHARACTER_WIDTH <= width + 4 ? label : short }] : [];
  });
}

/** In order of priority. Where the axis begins or resumes, a label includes the year, which may not show elsewhere. */
function timeTicks(axis: Axis): Tick[] {
  const { scale, span, xOf } = axis;
  const units = unitsIn(axis, { from: scale.times[0] ?? 0, to: scale.whole.to }, 0).sort((a, b) => a.level - b.level);
  const start = Math.max(span.from, scale.times[0] ?? 0);
  const isFolded = (time: number) => scale.gaps.some((gap) => holds(gap, time));
  const inFull = (time: number, x: number): Tick[] => {
    const level =
      units.findLast((unit) => Number(UNITS[unit.level]?.[0].floor(new Date(time))) === unit.time)?.level ?? 0;
    const levels = [Math.max(level, MONTHS), MONTHS, 0];
    return levels.map((own) => ({ x, label: UNITS[own]?.[2](isoOf(time)) ?? '' }));
  };
  return [
    ...(isFolded(start) ? [] : inFull(start, 0)),
    ...scale.gaps.filter(({ to }) => to >= start).flatMap(({ to }) => inFull(to + 1, xOf(to))),
    ...units
      .filter(({ time }) => time > start && !isFolded(time))
      .map(({ time, level }) => ({ x: xOf(time), label: UNITS[level]?.[1](isoOf(time)) ?? '' })),
  ];
}

/** The starts of the units within a larger one, and of the smaller units in those that are wide and in view. */
function unitsIn(axis: Axis, within: TimeSpan, level: number): UnitStart[] {
  const { scale, span, xOf, hourless } = axis;
  const [unit] = UNITS[level] ?? [];
  if (!unit) return [];
  return unit.range(unit.floor(new Date(within.from)), new Date(within.to)).flatMap((date) => {
    const own = { from: Number(date), to: Number(unit.offset(date)) };
    const isEmpty = bisectLeft(scale.times, own.from) === bisectLeft(scale.times, own.to);
    const isInGap = scale.gaps.some((gap) => holds(gap, own.from) && holds(gap, own.to - 1));
    if (isInGap || (isEmpty && level >= DAYS)) return [];
    const isInView = own.to > span.from && own.from < span.to;
    const isDivided =
      isInView && xOf(own.to) - xOf(own.from) >= DIVIDED_WIDTH && !(level === DAYS && hourless.has(own.from));
    return [{ time: own.from, level }, ...(isDivided ? unitsIn(axis, own, level + 1) : [])];
  });
}

function isoOf(time: number): string {
  return new Date(time).toISOString();
}
