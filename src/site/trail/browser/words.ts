// How the card, the list and the announcements describe a savepoint.

import { plainHeadline } from '../../../common/inline.js';
import { counted, formatCount } from '../../../common/wording.js';
import { STATUS_LABELS } from '../../../trail/labels.js';
import { create } from '../../shared/browser/dom.js';
import { metaLine } from '../../shared/browser/entry.js';
import { headlineNodes } from '../../shared/browser/headline.js';
import { withRunsIsolated } from '../../shared/direction.js';
import { knownRelationsOf } from '../chart/lineage.js';
import type { Point } from '../chart/points.js';
import type { Scene } from '../chart/scene.js';
import { dayLabel } from '../chart/ticks.js';
import type { Store } from './store.js';
import { textOf } from './texts.js';

type Relation = ReturnType<typeof knownRelationsOf>[number];

const MAX_RELATIONS = 8;

export function spoken(point: Point, { scene, rows }: Store): string {
  const { headline, time, function: kind } = textOf(point);
  const row = rows.find(({ points }) => points.includes(point));
  const where = `${row?.kind === 'rest' ? 'the rest' : 'this matter'} of ${scene.chart.projects.get(point.project)}`;
  const place = row && `${row.points.indexOf(point) + 1} of ${formatCount(row.points.length)} in ${where}`;
  const lineage = scene.lineage.size > 1 && `${counted(scene.lineage.size, 'savepoint')} in its lineage`;
  const parts = [plainHeadline(headline).replace(/\.$/, ''), kind, time, standingOf(point, scene), lineage, place];
  return `${parts.filter(Boolean).join('. ')}.`;
}

export function standingOf(point: Point, { isMadeByThen, statusOf, asOf }: Scene): string {
  if (asOf && isMadeByThen(point) && statusOf(point) === 'standing') return `Stood on ${dayLabel(asOf)}`;
  if (isMadeByThen(point)) return STATUS_LABELS[statusOf(point)];
  return point.at === null ? 'Not known to have been made by that date' : 'Not yet made on that date';
}

/** The savepoints whose words are needed to describe this one. */
export function mentionedBy(point: Point, scene: Scene): Point[] {
  const named = knownRelationsOf(point, scene).slice(0, MAX_RELATIONS);
  return [point, ...named.flatMap(({ other }) => other ?? [])];
}

/** A line for each link. `hrefOf` says where the savepoint at its other end leads. */
export function relationLines(point: Point, scene: Scene, hrefOf: (other: Point) => string): HTMLElement[] {
  const relations = knownRelationsOf(point, scene);
  const lines = relations.slice(0, MAX_RELATIONS).map((relation) => relationLine(relation, hrefOf));
  const more = relations.length - lines.length;
  return more > 0 ? [...lines, metaLine(`${counted(more, 'more link is', 'more links are')} on its page.`)] : lines;
}

function relationLine({ label, other, basis, reason }: Relation, hrefOf: (other: Point) => string): HTMLElement {
  const line = create('p', { className: 'status-note' }, create('strong', {}, label), ' ');
  if (!other) {
    line.append('an unpublished savepoint.');
    return line;
  }
  const { headline, day } = textOf(other);
  const link = create('a', { href: hrefOf(other), dir: 'auto' }, ...headlineNodes(headline, 90));
  link.dataset.id = other.id;
  const note = basis === 'inferred' ? `${day} · inferred: ${withRunsIsolated(reason)}` : `${day} · stated`;
  line.append(link, ' ', create('span', { className: 'quiet' }, note));
  return line;
}
