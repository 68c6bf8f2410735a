import { markIcon } from '../../marks/browser/mark-icon.js';
import { create, find, hasModifier } from '../../shared/browser/dom.js';
import { headlineClass, metaLine } from '../../shared/browser/entry.js';
import { headlineNodes } from '../../shared/browser/headline.js';
import { urls } from '../../shared/browser/page.js';
import type { Point } from '../chart/points.js';
import { dayOf, writeView } from '../chart/view.js';
import { AXIS_HEIGHT } from './draw.js';
import { takeStep } from './keys.js';
import type { Picture } from './picture.js';
import type { Store } from './store.js';
import { loadTexts, textOf } from './texts.js';
import { mentionedBy, relationLines, standingOf } from './words.js';

const MARGIN = 14;

/** The selected savepoint in words. It opens under its row, so it covers nothing. */
export function showCard(root: HTMLElement, { store }: Picture): void {
  const card = find('.chart-card', root);
  const words = find('.chart-card-words', card);
  const body = find('.chart-body', root);
  let isRevealDue = false;
  let previous = store.frame;

  store.on('reveal', () => {
    isRevealDue = true;
  });
  store.on('layout', () => {
    const { selected } = store.scene;
    const placed = store.rowOf(selected);
    if (placed) card.style.top = `${body.offsetTop + placed.top + placed.height + MARGIN / 3}px`;
    // A card that closes above the chosen row must not pull that row from under the pointer.
    const before = previous.rows.find(({ row }) => row.key === placed?.row.key);
    if (placed && before && store.view.asOf === '' && before.top !== placed.top) scrollBy(0, placed.top - before.top);
    previous = store.frame;
  });
  store.on('change', async () => {
    const { scene, view } = store;
    const point = view.list ? undefined : scene.selected;
    await loadTexts(point ? mentionedBy(point, scene) : []);
    if (store.scene !== scene) return;
    // The focus must not be lost with the link or button that had it.
    if ((point ? words : card).contains(document.activeElement)) body.focus({ preventScroll: true });
    card.hidden = !point;
    if (point) fill(card, words, point, store);
    store.makeRoomForCard(point ? card.offsetHeight + MARGIN : 0);
    if (isRevealDue && point) scrollToSelection(root, card, store);
    isRevealDue = false;
  });

  words.addEventListener('click', (event) => {
    const id = event.target instanceof HTMLElement && event.target.dataset.id;
    const other = id && store.scene.chart.byId.get(id);
    if (!other || hasModifier(event)) return;
    event.preventDefault();
    store.goTo(other);
  });
  enableActions(card, store);
}

function fill(card: HTMLElement, words: HTMLElement, point: Point, { scene, view }: Store): void {
  const { headline, context, time, function: kind } = textOf(point);
  const project = create(
    'a',
    { href: urls.project(point.project), dir: 'auto' },
    scene.chart.projects.get(point.project) ?? '',
  );
  const meta = metaLine(kind, project, time, standingOf(point, scene));
  meta.prepend(markIcon(point.family, scene.statusOf(point)));
  words.replaceChildren(
    meta,
    create('h2', { className: headlineClass(headline), dir: 'auto' }, ...headlineNodes(headline)),
    context ? create('p', { dir: 'auto' }, ...headlineNodes(context)) : '',
    ...relationLines(point, scene, ({ id }) => writeView({ ...view, selected: id, span: null })),
  );
  find<HTMLAnchorElement>('a.button', card).href = urls.savepoint(point.id);
  find('[name="as-of-selected"]', card).hidden = point.at === null;
}

function enableActions(card: HTMLElement, store: Store): void {
  const deselect = () => store.change({ selected: '' });
  const actions = {
    'as-of-selected': () => store.change({ asOf: dayOf(store.scene.selected?.at ?? 0) }),
    earlier: () => takeStep(store, 'earlier'),
    later: () => takeStep(store, 'later'),
    deselect,
  };
  for (const [name, action] of Object.entries(actions))
    find(`[name="${name}"]`, card).addEventListener('click', action);
  card.addEventListener('keydown', ({ key }) => key === 'Escape' && deselect());
}

/** Scrolls no further than it takes to show the selected row, clear of the axis, and as much of its card as fits. */
function scrollToSelection(root: HTMLElement, card: HTMLElement, store: Store): void {
  const top = find('.chart-body', root).getBoundingClientRect().top + (store.rowOf(store.scene.selected)?.top ?? 0);
  const overflow = card.getBoundingClientRect().bottom + MARGIN - innerHeight;
  scrollBy(0, Math.min(top - AXIS_HEIGHT, Math.max(0, overflow)));
}
