// The words at the end of a row: which savepoint stands, and what led to it.
import { counted, shortened, spaced } from '../../../common/wording.js';
import { STATUS_LABELS } from '../../../trail/labels.js';
import { isChange } from './matters.js';
import type { Point } from './points.js';
import type { Standpoint } from './scene.js';
import { dayLabel } from './ticks.js';
import { dayOf } from './view.js';

/** The latest that stands, or failing that the latest. Nothing when the matter had not yet begun. */
export function headOf(points: Point[], standpoint: Standpoint): Point | undefined {
  const known = points.filter(standpoint.isKnown);
  const standing = known.filter((point) => stands(point, standpoint));
  // An undated savepoint is not known to be the latest, unless it says what it changes.
  const placed = standing.findLast(({ at, links }) => at !== null || links.some(isChange));
  return placed ?? standing.at(-1) ?? known.findLast(({ abandoned }) => !abandoned) ?? known.at(-1);
}

/** Such as "9 Oct 2026 · replaced 2 decisions". */
export function noteOn(head: Point, points: Point[], standpoint: Standpoint): string {
  const known = points.filter(standpoint.isKnown);
  const isChain = known.some(({ links }) => links.some(isChange));
  const others = known.filter((point) => point !== head && point.family !== 'drift' && stands(point, standpoint));
  const thread = !isChain && known.length > 1 ? head.thread : null;
  const history = historyOf(head, known, standpoint);
  const remarks = [
    head.at === null ? 'Undated' : dayLabel(dayOf(head.at)),
    !(thread && history === 'declaration') && history,
    isChain &&
      others.length > 0 &&
      head.family !== 'drift' &&
      counted(others.length, 'other stands too', 'others stand too'),
    thread && `${known.length} in the inferred thread “${shortened(thread.label, 40)}”`,
  ];
  return remarks.filter(Boolean).join(' · ');
}

function historyOf(head: Point, known: Point[], { statusOf, isAnswered }: Standpoint): string {
  const status = statusOf(head);
  if (status !== 'standing') return STATUS_LABELS[status].toLowerCase();
  if (head.family === 'drift') return isAnswered(head) ? 'drift, answered' : 'drift, still open';

  const countOf = (wanted: string) => known.filter((point) => statusOf(point) === wanted).length;
  const [replaced, revised] = [countOf('superseded'), countOf('possibly-revised')];
  const changes = [
    replaced > 0 && `replaced ${counted(replaced, 'decision')}`,
    revised > 0 && `possibly revises ${replaced > 0 ? `${revised} more` : counted(revised, 'decision')}`,
  ];
  return changes.filter(Boolean).join(', ') || spaced(head.function ?? 'savepoint');
}

function stands(point: Point, { statusOf, isAnswered }: Standpoint): boolean {
  return statusOf(point) === 'standing' && !isAnswered(point);
}
