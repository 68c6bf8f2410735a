import type { Point } from '../../chart/points.js';
import { dayOf, writeView } from '../../chart/view.js';
import { headlineSize } from '../../labels.js';
import { create, find } from '../dom.js';
import { urls } from '../page.js';
import { takeStep } from './keys.js';
import type { Store } from './store.js';
import { loadTexts, textOf } from './texts.js';
import { markIcon, mentionedBy, metaLine, relationLines, standingOf } from './words.js';

/** The selected savepoint in words. It sticks to the foot of the screen, so it is in sight from any lane. */
export function showCard(root: HTMLElement, store: Store): void {
  const card = find('.chart-card', root);
  const body = find('.chart-body', root);
  let filling = Promise.resolve();

  const fill = async () => {
    const { scene, view } = store;
    const point = view.list ? undefined : scene.selected;
    if (point) await loadTexts(mentionedBy(point, scene));
    if (store.scene !== scene) return;
    // The focus must not be lost with the button that had it.
    if (card.contains(document.activeElement)) body.focus({ preventScroll: true });
    card.hidden = !point;
    card.replaceChildren(...(point ? [wordsOf(point, store), actionsOf(point, store)] : []));
  };
  store.on('change', () => {
    filling = fill();
  });
  store.on('reveal', () => filling.then(() => scrollToSelection(root, store)));

  card.addEventListener('click', (event) => {
    const id = event.target instanceof HTMLElement && event.target.dataset.id;
    const other = id && store.scene.chart.byId.get(id);
    if (!other || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    store.goTo(other);
  });
  card.addEventListener('keydown', ({ key }) => key === 'Escape' && store.change({ selected: '' }));
}

function wordsOf(point: Point, { scene, view }: Store): HTMLElement {
  const { headline, context, time, isDateInferred, function: kind } = textOf(point);
  const project = create('a', { href: urls.project(point.project) }, scene.chart.projects.get(point.project) ?? '');
  const meta = metaLine(kind, project, isDateInferred ? `${time} (inferred)` : time, standingOf(point, scene));
  meta.prepend(markIcon(point.family, scene.statusOf(point)));
  return create(
    'div',
    { className: 'chart-card-words' },
    meta,
    create('h2', { className: `headline ${headlineSize(headline) ?? ''}`, dir: 'auto' }, headline),
    context ? create('p', { dir: 'auto' }, context) : '',
    ...relationLines(point, scene, ({ id }) => writeView({ ...view, selected: id, span: null })),
  );
}

function actionsOf({ id, at }: Point, store: Store): HTMLElement {
  const button = (text: string, onclick: () => unknown, ariaLabel: string | null = null) =>
    create('button', { type: 'button', onclick, ariaLabel, title: ariaLabel ?? '' }, text);
  return create(
    'div',
    { className: 'actions' },
    create('a', { className: 'button', href: urls.savepoint(id), ariaLabel: 'Open savepoint' }, 'Open'),
    at === null ? '' : button('As of this day', () => store.change({ asOf: dayOf(at) })),
    button('←', () => takeStep(store, 'earlier'), 'Previous in the lane'),
    button('→', () => takeStep(store, 'later'), 'Next in the lane'),
    button('×', () => store.change({ selected: '' }), 'Clear the selection'),
  );
}

/** Scrolls no further than it takes to get the selected lane clear of the axis above and the card below. */
function scrollToSelection(root: HTMLElement, { scene: { selected }, frame, view }: Store): void {
  const track = selected && frame.tracks.find(({ lane }) => lane.points.includes(selected));
  if (!track || view.list) return;
  const top = find('.chart-body', root).getBoundingClientRect().top + track.top;
  const ceiling = find('.chart-head', root).offsetHeight;
  const floor = innerHeight - find('.chart-card', root).offsetHeight - frame.pitch * 2;
  scrollBy(0, Math.min(top - ceiling, Math.max(0, top + track.height - floor)));
}
