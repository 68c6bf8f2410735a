import { markIcon } from '../../marks/browser/mark-icon.js';
import { create, find, hasModifier } from '../../shared/browser/dom.js';
import { urls } from '../../shared/browser/page.js';
import { headlineSize } from '../../shared/labels.js';
import type { Point } from '../chart/points.js';
import { dayOf, writeView } from '../chart/view.js';
import { takeStep } from './keys.js';
import type { Store } from './store.js';
import { loadTexts, textOf } from './texts.js';
import { mentionedBy, metaLine, relationLines, standingOf } from './words.js';

/** The selected savepoint in words. It sticks to the foot of the screen, so it is in sight from any lane. */
export function showCard(root: HTMLElement, store: Store): void {
  const card = find('.chart-card', root);
  const words = find('.chart-card-words', card);
  let isRevealDue = false;

  store.on('reveal', () => {
    isRevealDue = true;
  });
  store.on('change', async () => {
    const { scene, view } = store;
    const point = view.list ? undefined : scene.selected;
    await loadTexts(point ? mentionedBy(point, scene) : []);
    if (store.scene !== scene) return;
    // The focus must not be lost with the link or button that had it.
    if ((point ? words : card).contains(document.activeElement))
      find('.chart-body', root).focus({ preventScroll: true });
    card.hidden = !point;
    if (point) fill(card, point, store);
    // Only now is it known how much of the screen the card takes.
    if (isRevealDue) scrollToSelection(root, store);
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

function fill(card: HTMLElement, point: Point, { scene, view }: Store): void {
  const { headline, context, time, isDateInferred, function: kind } = textOf(point);
  const project = create('a', { href: urls.project(point.project) }, scene.chart.projects.get(point.project) ?? '');
  const meta = metaLine(kind, project, isDateInferred ? `${time} (inferred)` : time, standingOf(point, scene));
  meta.prepend(markIcon(point.family, scene.statusOf(point)));
  find('.chart-card-words', card).replaceChildren(
    meta,
    create('h2', { className: `headline ${headlineSize(headline) ?? ''}`, dir: 'auto' }, headline),
    context ? create('p', { dir: 'auto' }, context) : '',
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

/** Scrolls no further than it takes to get the selected lane clear of the axis above and the card below. */
function scrollToSelection(root: HTMLElement, { scene: { selected }, frame, view }: Store): void {
  const track = selected && frame.tracks.find(({ lane }) => lane.points.includes(selected));
  if (!track || view.list) return;
  const top = find('.chart-body', root).getBoundingClientRect().top + track.top;
  const ceiling = find('.chart-head', root).offsetHeight;
  const floor = innerHeight - find('.chart-card', root).offsetHeight - frame.pitch * 2;
  scrollBy(0, Math.min(top - ceiling, Math.max(0, top + track.height - floor)));
}
