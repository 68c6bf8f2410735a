import { formatCount } from '../../../common/wording.js';
import { create, find } from '../../shared/browser/dom.js';
import type { Track } from '../chart/frame.js';
import type { Store } from './store.js';

/** The lanes' names. They are no tab stops: Space on the chart does what a click on one does. */
export function showLabels(root: HTMLElement, store: Store): void {
  const body = find('.chart-body', root);
  const labels = find('.chart-labels', root);
  store.on('change', () => {
    body.style.height = `${store.frame.height}px`;
    labels.replaceChildren(...store.frame.tracks.map(labelOf));
  });
  labels.addEventListener('click', ({ target }) => {
    const project = target instanceof Element && target.closest('button')?.value;
    if (!project) return;
    body.focus({ preventScroll: true });
    store.toggleThreads(project);
  });
}

function labelOf({ lane, top, height, line }: Track): HTMLElement {
  const { kind, label, project, count, hasThreads } = lane;
  const words = [create('bdi', { title: label }, label), ' ', create('small', {}, formatCount(count))];
  const name = hasThreads
    ? create('button', { type: 'button', tabIndex: -1, value: project, ariaExpanded: String(kind === 'heading') })
    : create('span');
  name.append(...words);

  const row = create('div', { className: `chart-label ${kind}-lane` }, name);
  if (kind === 'heading') row.append(create('small', {}, 'Threads are inferred from shared words'));
  row.style.top = `${top}px`;
  row.style.height = `${height}px`;
  if (kind !== 'heading') row.style.setProperty('--line', `${line - top}px`);
  return row;
}
