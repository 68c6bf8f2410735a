// The words at the end of a row: which savepoint stands, and what led to it.
import { counted, spaced } from '../../../common/wording.js';
import { isChange } from '../../../trail/history/branch.js';
import { STATUS_LABELS } from '../../../trail/labels.js';
import { isStatedRevision, successorOf, successorsOf } from '../../../trail/status.js';
import { shortProjectName } from './chart.js';
import type { Point } from './points.js';
import type { Scene, Standpoint } from './scene.js';
import { dayLabel } from './ticks.js';
import { dayOf } from './view.js';

/** The latest that stands, or failing that the latest. Nothing when the matter had not yet begun. */
export function leadingPointOf(points: Point[], standpoint: Standpoint): Point | undefined {
  const known = points.filter(standpoint.isMadeByThen);
  const standing = known.filter((point) => stands(point, standpoint));
  // An undated savepoint is not known to be the latest, unless it says what it changes.
  const placed = standing.findLast(({ at, links }) => at !== null || links.some(isChange));
  return placed ?? standing.at(-1) ?? known.findLast(({ abandoned }) => !abandoned) ?? known.at(-1);
}

/** Such as "9 Oct 2026 · replaced 2 decisions". */
export function noteOn(head: Point, points: Point[], scene: Pick<Scene, keyof Standpoint | 'chart'>): string {
  const known = points.filter(scene.isMadeByThen);
  const others = known.filter((point) => point !== head && point.family !== 'drift' && stands(point, scene));
  const remarks = [
    head.at === null ? 'Undated' : dayLabel(dayOf(head.at)),
    historyOf(head, known, scene),
    others.length > 0 &&
      (head.family === 'drift'
        ? 'the decision stands'
        : counted(others.length, 'other stands too', 'others stand too')),
    ...linksOutOf(head, known, scene),
  ];
  return remarks.filter(Boolean).join(' · ');
}

export function wasOpenDrift(point: Point, standpoint: Standpoint): boolean {
  return point.family === 'drift' && standpoint.isMadeByThen(point) && stands(point, standpoint);
}

function historyOf(head: Point, known: Point[], { statusOf, isAnswered }: Standpoint): string {
  const status = statusOf(head);
  if (status !== 'standing') return STATUS_LABELS[status].toLowerCase();
  if (head.family === 'drift') return isAnswered(head) ? 'drift, answered' : 'drift, still open';

  // A record can call itself superseded while its successor is only inferred.
  const changed = known.filter((point) => ['superseded', 'possibly-revised'].includes(statusOf(point)));
  const replaced = changed.filter(
    (point) => statusOf(point) === 'superseded' && point.backlinks.some(isStatedRevision),
  ).length;
  const revised = changed.length - replaced;
  const changes = [
    replaced > 0 && `replaced ${counted(replaced, 'decision')}`,
    revised > 0 && `possibly revises ${replaced > 0 ? `${revised} more` : counted(revised, 'decision')}`,
  ];
  return changes.filter(Boolean).join(', ') || spaced(head.function ?? 'savepoint');
}

/** A row draws no line to another, so it says where it came from and where it went on. */
function linksOutOf(
  head: Point,
  known: Point[],
  { chart, isMadeByThen }: Pick<Scene, 'chart' | 'isMadeByThen'>,
): string[] {
  const revisions = (point: Point | undefined) =>
    point?.links.flatMap(({ type, to }) => (type === 'revises' && chart.byId.get(to ?? '')) || []) ?? [];
  const nameOf = ({ project }: Point) => shortProjectName(chart, project);
  const [source] = revisions(known[0]);
  const successor = chart.byId.get(successorOf(head)?.from ?? '');
  const isSplit = source && successorsOf(source).length > 1;
  return [
    source && source.project !== head.project ? `carries on from ${nameOf(source)}` : '',
    isSplit && source.project === head.project ? 'split from an earlier decision' : '',
    successor && successor.project !== head.project && isMadeByThen(successor)
      ? `carried on in ${nameOf(successor)}`
      : '',
  ];
}

function stands(point: Point, { statusOf, isAnswered }: Standpoint): boolean {
  return statusOf(point) === 'standing' && !isAnswered(point);
}
