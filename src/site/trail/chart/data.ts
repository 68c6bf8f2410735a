// What the chart fetches. Shapes come in one file, and words in parts, so that the first drawing waits for no text.

import type { LinkType } from '../../../archive/settings.js';
import type { RecordStatus } from '../../../archive/types.js';
import { memoizeWeakly } from '../../../common/memoize.js';
import { titleOf } from '../../../common/record-number.js';
import { shortened } from '../../../common/wording.js';
import type { Link, Savepoint, Trail } from '../../../trail/types.js';
import { FAMILIES } from '../../../trail/types.js';
import { formerSlugsOf } from '../../project/former-slugs.js';
import { type Dates, markedIfInferred } from '../../shared/dates.js';
import { functionLabel } from '../../shared/labels.js';
import { estimatedEms } from './text-fit.js';
import { isDateAlone, placeInTime } from './times.js';

const MAX_TEXT = 400;

/** `to` is the index of a row, and every other number an index into one of the lists. -1 is none. */
type LinkRow = [to: number, type: LinkType, basis: Link['basis'], reason: string];
type PointRow = [
  id: string,
  at: number | null,
  project: number,
  thread: number,
  family: number,
  fields: [function: number, category: number, importance: number],
  flags: [abandoned: number, replacedByUnpublished: number, isDateAlone: number],
  headlineEms: number,
  ...links: LinkRow[],
];

export interface ChartData {
  projects: { slug: string; label: string }[];
  formerSlugs: [former: string, present: string][];
  threads: string[];
  values: string[];
  /** By id, for the few that have one. */
  recordStatuses: Record<string, RecordStatus>;
  /** Oldest first, undated last. */
  rows: PointRow[];
}

export interface ChartText {
  headline: string;
  context: string | null;
  function: string;
  day: string;
  time: string;
}

/** Worked out once, since the chart's file and the pictures on other pages both need it. */
export const chartData = memoizeWeakly((trail: Trail, timeZone: string): ChartData => {
  const placed = placeInTime(trail, timeZone);
  const values = [...new Set(trail.savepoints.flatMap(fieldsOf))].filter((value) => value !== null);
  const rowIndex = indexFinder(placed.map(({ savepoint }) => savepoint.id));
  const projectIndex = indexFinder(trail.projects.keys());
  const threadIndex = indexFinder(trail.threads.keys());
  const valueIndex = indexFinder(values);

  const rows = placed.map(({ savepoint, at }): PointRow => {
    const [kind, category, importance] = fieldsOf(savepoint);
    return [
      savepoint.id,
      at,
      projectIndex(savepoint.project),
      threadIndex(savepoint.thread),
      FAMILIES.indexOf(savepoint.family),
      [valueIndex(kind), valueIndex(category), valueIndex(importance)],
      [
        Number(savepoint.abandoned),
        Number(savepoint.replacedByUnpublished),
        Number(at !== null && isDateAlone(savepoint.timestamp ?? '')),
      ],
      Math.ceil(estimatedEms(titleOf(savepoint).slice(0, MAX_TEXT))),
      ...savepoint.links.map(({ to, type, basis, reason }): LinkRow => [rowIndex(to), type, basis, reason]),
    ];
  });
  return {
    projects: [...trail.projects.values()].map(({ slug, label }) => ({ slug, label })),
    formerSlugs: formerSlugsOf(trail).map(([former, { slug }]) => [former, slug]),
    threads: [...trail.threads.values()].map(({ label }) => label),
    values,
    recordStatuses: Object.fromEntries(
      trail.savepoints.flatMap(({ id, recordStatus }) => (recordStatus ? [[id, recordStatus]] : [])),
    ),
    rows,
  };
});

/** By id, so that a part from a newer build can never put one savepoint's words on another. */
export function chartTexts(savepoints: Savepoint[], dates: Dates): [id: string, text: ChartText][] {
  return savepoints.map((savepoint) => [
    savepoint.id,
    {
      headline: shortened(titleOf(savepoint), MAX_TEXT),
      context: savepoint.context && shortened(savepoint.context, MAX_TEXT),
      function: functionLabel(savepoint),
      day: markedIfInferred(dates.day(savepoint), savepoint),
      time: markedIfInferred(dates.full(savepoint), savepoint),
    },
  ]);
}

/** "High" and "high" are one choice in a filter. */
function fieldsOf(savepoint: Savepoint): [string | null, string | null, string | null] {
  const folded = (value: string | null) => value && shortened(value.toLowerCase(), 100);
  const kind = savepoint.kind === 'checkpoint' ? savepoint.kind : null;
  return [folded(savepoint.function ?? kind), folded(savepoint.category), folded(savepoint.importance)];
}

function indexFinder(keys: Iterable<string | null>): (key: string | null) => number {
  const indexes = new Map([...keys].map((key, index) => [key, index]));
  return (key) => indexes.get(key) ?? -1;
}
