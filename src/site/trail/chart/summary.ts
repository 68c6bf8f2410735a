import { counted, formatCount } from '../../../common/wording.js';
import { inView, type Scene } from './scene.js';
import { holds, type Span } from './span.js';
import { dayLabel } from './ticks.js';
import type { View } from './view.js';

/** Says in a sentence or two what is on the screen. */
export function summaryOf(scene: Scene, view: View, span: Span): string {
  const { chart, shown } = scene;
  if (shown.length === 0) return 'No savepoint matches.';
  const all = counted(chart.points.length, 'savepoint');
  const share = shown.length === chart.points.length ? all : `${formatCount(shown.length)} of ${all}`;
  const projects = counted(new Set(shown.map(({ project }) => project)).size, 'project');
  const isCropped = shown.some(({ at }) => at !== null && !holds(span, at));
  const sentences = [
    `${share} in ${projects}.`,
    view.asOf && standingOn(view.asOf, scene),
    isCropped && `${formatCount(inView(scene, span).length)} in view.`,
    view.selected && !scene.selected && 'The savepoint that this link names is not on the trail.',
  ];
  return sentences.filter(Boolean).join(' ');
}

function standingOn(day: string, { shown, isKnown, statusOf }: Scene): string {
  const made = shown.filter(isKnown);
  const standing = made.filter((point) => statusOf(point) === 'standing');
  const undated = shown.filter(({ at }) => at === null).length;
  const aside = undated > 0 ? `, leaving out ${formatCount(undated)} undated` : '';
  return `As of ${dayLabel(day)}, ${formatCount(made.length)} had been made and ${formatCount(standing.length)} stood${aside}.`;
}
