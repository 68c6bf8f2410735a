import { create, find } from '../../shared/browser/dom.js';
import { entry, headlineClass, metaLine } from '../../shared/browser/entry.js';
import { headlineNodes } from '../../shared/browser/headline.js';
import { urls } from '../../shared/browser/page.js';
import { isolated } from '../../shared/direction.js';
import { paginate } from '../../shared/paging.js';
import type { Point } from '../chart/points.js';
import { inView, type Scene } from '../chart/scene.js';
import { restorePlace, writeNow } from './history.js';
import type { Picture } from './picture.js';
import { loadTexts, textOf } from './texts.js';
import { mentionedBy, relationLines, standingOf } from './words.js';

/** The chart's equivalent: the same savepoints, statuses, threads and links, in the same order, a page at a time. */
export function showList(root: HTMLElement, { store }: Picture): void {
  const list = find('.chart-list', root);
  const turnTo = (page: number) => {
    list.focus({ preventScroll: true });
    store.change({ list: page });
    root.scrollIntoView();
  };

  list.addEventListener('click', ({ target }) => target instanceof HTMLAnchorElement && writeNow());
  store.on('change', async () => {
    const { scene, view, span } = store;
    list.hidden = !view.list;
    if (!view.list) return list.replaceChildren();
    const pages = paginate(inView(scene, span));
    const page = Math.min(view.list, pages.length);
    const listed = pages[page - 1]?.items ?? [];
    await loadTexts(listed.flatMap((point) => mentionedBy(point, scene)));
    if (store.scene !== scene) return;
    const entries = create('ol', { className: 'entries' }, ...listed.map((point) => entryOf(point, scene)));
    list.replaceChildren(entries, pages.length > 1 ? pagerOf(page, pages.length, turnTo) : '');
    restorePlace();
  });
}

function entryOf(point: Point, scene: Scene): HTMLElement {
  const { headline, context, day, function: kind } = textOf(point);
  const status = scene.statusOf(point);
  const hrefOf = ({ id }: Point) => urls.savepoint(id);
  const row = entry(point.family, status, day, [
    create('a', { className: headlineClass(headline), href: hrefOf(point), dir: 'auto' }, ...headlineNodes(headline)),
    context ? create('p', { dir: 'auto' }, ...headlineNodes(context)) : '',
    metaLine(
      isolated(scene.chart.projects.get(point.project) ?? ''),
      kind,
      point.thread !== null && `inferred thread: ${isolated(point.thread)}`,
      // Other statuses come from a link, and the line for that link already names them.
      (point.abandoned || point.recordStatus !== null || (status === 'standing' && scene.asOf !== '')) &&
        standingOf(point, scene),
    ),
    ...relationLines(point, scene, hrefOf),
  ]);
  if (point === scene.selected) row.ariaCurrent = 'true';
  return row;
}

function pagerOf(page: number, pages: number, turnTo: (page: number) => void): HTMLElement {
  const button = (label: string, to: number) =>
    create('button', { type: 'button', disabled: to < 1 || to > pages, onclick: () => turnTo(to) }, label);
  return create(
    'nav',
    { className: 'pager', ariaLabel: 'Pages of the list' },
    button('Earlier', page - 1),
    create('span', { className: 'quiet' }, `Page ${page} of ${pages}`),
    button('Later', page + 1),
  );
}
