import { counted, formatCount } from '../../../common/wording.js';
import { inView, isInSpan, type Scene } from './scene.js';
import type { TimeSpan } from './span.js';
import { dayLabel } from './ticks.js';
import { dayOf, type View } from './view.js';

/** Says in a sentence or two what is on the screen. */
export function summaryOf(scene: Scene, view: View, span: TimeSpan | null): string {
  const { chart, shown } = scene;
  if (shown.length === 0) return 'No savepoint matches.';
  const all = counted(chart.points.length, 'savepoint');
  const share = shown.length === chart.points.length ? all : `${formatCount(shown.length)} of ${all}`;
  const projects = counted(new Set(shown.map(({ project }) => project)).size, 'project');
  const isCropped = shown.some((point) => !isInSpan(point, span));
  const sentences = [
    `${share} in ${projects}.`,
    view.asOf && standingOn(view.asOf, scene),
    isCropped && (span ? `${formatCount(inView(scene, span).length)} in view.` : outsideOf(view.span, scene)),
    view.selected && !scene.selected && missing(view.selected, scene),
  ];
  return sentences.filter(Boolean).join(' ');
}

function standingOn(day: string, { shown, isMadeByThen, statusOf }: Scene): string {
  const made = shown.filter(isMadeByThen);
  const standing = made.filter((point) => statusOf(point) === 'standing');
  const undated = shown.filter(({ at }) => at === null).length;
  const aside = undated > 0 ? `, leaving out ${formatCount(undated)} undated` : '';
  return `As of ${dayLabel(day)}, ${formatCount(made.length)} had been made and ${formatCount(standing.length)} stood${aside}.`;
}

function outsideOf(wanted: TimeSpan | null, { scale: { times } }: Scene): string {
  const labelOf = (time = 0) => dayLabel(dayOf(time));
  const { from = -Infinity, to = Infinity } = wanted ?? {};
  const asked = [Number.isFinite(from) && `from ${labelOf(from)}`, Number.isFinite(to) && `up to ${labelOf(to - 1)}`];
  return `None is in the range ${asked.filter(Boolean).join(' ')}: they run from ${labelOf(times[0])} to ${labelOf(times.at(-1))}.`;
}

function missing(id: string, { chart }: Scene): string {
  return `The savepoint that this link names is ${chart.byId.has(id) ? 'hidden by a filter' : 'not on the trail'}.`;
}
