// Which matters get a row of their own, and which are folded into one.
import { sort, sum } from 'd3-array';
import { counted, formatCount } from '../../../common/wording.js';
import { shortProjectName } from './chart.js';
import { lastDatedIndex, type Matter } from './matters.js';
import type { Point } from './points.js';
import { isInView, type Scene } from './scene.js';
import type { TimeSpan } from './span.js';
import { leadingPointOf, wasOpenDrift } from './standing.js';

interface Common {
  key: string;
  project: string;
  /** Oldest first. */
  points: Point[];
}

type MatterRow = Common & { kind: 'matter'; head: Point };

export type Row =
  | (Common & { kind: 'project'; label: string; count: string })
  | MatterRow
  | (Common & { kind: 'rest'; label: string; isOpen: boolean });

/** How many matters a project shows before it is opened, for one project, for two, and so on. */
const ROWS_PER_PROJECT = [16, 9, 6, 5, 5, 5];
const MIN_ROWS = 3;
/** With more matters than this, the folded ones are most of the picture, and so their row comes first. */
const LONG_PROJECT = 50;
/** The share of a folded project's rows that goes to its latest matters, whatever their weight. */
const LATEST_SHARE = 0.35;

/**
 * @param open The projects that show all their matters.
 * @param pinned A savepoint whose matter must have a row.
 */
export function rowsOf(scene: Scene, span: TimeSpan | null, open: string[], pinned?: Point): Row[] {
  const maxRows = ROWS_PER_PROJECT[scene.matters.size - 1] ?? MIN_ROWS;
  return [...scene.matters].flatMap(([project, matters]): Row[] => {
    const inSight = matters.filter(({ points }) => points.some((point) => isInView(point, scene, span)));
    const canFold = inSight.length > maxRows + 1;
    const chosen = new Set(canFold ? leading(inSight, maxRows, scene) : inSight);
    const isOpen = chosen.size < inSight.length && open.includes(project);
    if (isOpen) for (const matter of inSight) chosen.add(matter);
    const own = matters.filter((matter) => chosen.has(matter) || (pinned && matter.points.includes(pinned)));
    const rows = inOrder(
      own.flatMap((matter) => rowsOfMatter(matter, scene)),
      scene,
    );

    const keys = new Set(rows.map(({ key }) => key));
    const rest = matters.flatMap(({ id, points }) => (keys.has(id) ? [] : points)).sort((a, b) => a.index - b.index);
    const more = rest.filter((point) => isInView(point, scene, span)).length;
    const name = shortProjectName(scene.chart, project);
    const isLong = inSight.length > LONG_PROJECT;
    const toOpen = isLong ? `Show all of ${name}` : `${formatCount(more)} more in ${name}`;
    const label = isOpen ? `Show fewer in ${name}` : more > 0 ? toOpen : '';
    const count = counted(
      sum(matters, ({ points }) => points.length),
      'savepoint',
    );
    const folded: Row[] =
      rest.length > 0 || isOpen ? [{ kind: 'rest', key: `${project}/rest`, project, points: rest, label, isOpen }] : [];
    return [
      { kind: 'project', key: `${project}/`, project, points: [], label: name, count },
      ...(isLong ? [...folded, ...rows] : [...rows, ...folded]),
    ];
  });
}

/** The matters that get a row: all with an open drift, the latest, and those with the most weight. */
function leading(matters: Matter[], maxRows: number, scene: Scene): Matter[] {
  const lastOf = ({ points }: Matter) => lastDatedIndex(points.filter(scene.isMadeByThen));
  const latest = sort(matters, (matter) => -lastOf(matter)).slice(0, Math.floor(maxRows * LATEST_SHARE));
  const chosen = new Set([
    ...matters.filter(({ points }) => points.some((point) => wasOpenDrift(point, scene))),
    ...latest,
  ]);
  for (const matter of matters) if (chosen.size < maxRows) chosen.add(matter);
  return [...chosen];
}

/** An open drift that is not the end of its matter has a row too, so that its words are always shown. */
function rowsOfMatter({ id, points }: Matter, scene: Scene): MatterRow[] {
  const head = leadingPointOf(points, scene);
  if (!head) return [];
  const drifts = points.filter((point) => point !== head && wasOpenDrift(point, scene));
  const row = { kind: 'matter', project: head.project } as const;
  return [
    { ...row, key: id, head, points: drifts.length > 0 ? points.filter((point) => !drifts.includes(point)) : points },
    ...drifts.map((drift) => ({ ...row, key: `${drift.id}/drift`, head: drift, points: [drift] })),
  ];
}

/** Open drifts first, and then the latest first. */
function inOrder(rows: MatterRow[], scene: Scene): MatterRow[] {
  return sort(
    rows,
    ({ head }) => !wasOpenDrift(head, scene),
    ({ head }) => head.at === null,
    ({ head }) => -head.index,
  );
}
