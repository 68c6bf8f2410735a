// Which matters get a row of their own, and which are folded into one.
import { sum } from 'd3-array';
import { counted, formatCount, shortened } from '../../../common/wording.js';
import { latestOf, type Matter } from './matters.js';
import type { Point } from './points.js';
import { isInSpan, type Scene } from './scene.js';
import type { TimeSpan } from './span.js';
import { headOf } from './standing.js';

interface Common {
  key: string;
  project: string;
  /** Oldest first. */
  points: Point[];
}

export type Row =
  | (Common & { kind: 'project'; label: string; count: string })
  | (Common & { kind: 'matter'; head: Point })
  | (Common & { kind: 'rest'; label: string; isOpen: boolean });

/** How many matters a project shows before it is opened, for one project, for two, and so on. */
const ROWS_PER_PROJECT = [16, 9, 6, 5, 5, 5];
const FEWEST_ROWS = 3;

/**
 * @param open The projects that show all their matters.
 * @param pinned A savepoint whose matter must have a row.
 */
export function rowsOf(scene: Scene, span: TimeSpan | null, open: string[], pinned?: Point): Row[] {
  const maxRows = ROWS_PER_PROJECT[scene.matters.size - 1] ?? FEWEST_ROWS;
  return [...scene.matters].flatMap(([project, matters]): Row[] => {
    const inSight = matters.filter(({ points }) =>
      points.some((point) => scene.isKnown(point) && isInSpan(point, span)),
    );
    const canFold = inSight.length > maxRows + 1;
    const isOpen = canFold && open.includes(project);
    const chosen = new Set(canFold && !isOpen ? leading(inSight, maxRows, scene) : inSight);
    const own = matters.filter((matter) => chosen.has(matter) || (pinned && matter.points.includes(pinned)));
    const rows = own.flatMap(({ id, points }): Row[] => {
      const head = headOf(points, scene);
      return head ? [{ kind: 'matter', key: id, project, points, head }] : [];
    });

    const keys = new Set(rows.map(({ key }) => key));
    const rest = matters.flatMap(({ id, points }) => (keys.has(id) ? [] : points)).sort((a, b) => a.index - b.index);
    const more = rest.filter((point) => scene.isKnown(point) && isInSpan(point, span)).length;
    const name = shortened(scene.chart.projects.get(project) ?? project, 28);
    const label = isOpen ? `Show fewer in ${name}` : more > 0 ? `${formatCount(more)} more in ${name}` : '';
    const count = counted(
      sum(matters, ({ points }) => points.length),
      'savepoint',
    );
    return [
      { kind: 'project', key: `${project}/`, project, points: [], label: name, count },
      ...rows,
      ...(rest.length > 0 || isOpen
        ? [{ kind: 'rest' as const, key: `${project}/rest`, project, points: rest, label, isOpen }]
        : []),
    ];
  });
}

/** The matters that get a row: the latest one, and those with the most weight. */
function leading(matters: Matter[], maxRows: number, { isKnown }: Scene): Matter[] {
  const known = matters.map((matter) => ({ matter, points: matter.points.filter(isKnown) }));
  const latest = latestOf(known)?.matter;
  const others = matters.filter((matter) => matter !== latest).slice(0, maxRows - 1);
  return latest ? [...others, latest] : others;
}
