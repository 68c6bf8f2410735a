import { groupBy } from '../../../common/group.js';
import { compareText } from '../../../common/order.js';
import { formatCount, shortened, spaced } from '../../../common/wording.js';
import { create, find } from '../../shared/browser/dom.js';
import { announce, urls } from '../../shared/browser/page.js';
import { isolated } from '../../shared/direction.js';
import type { Chart } from '../chart/chart.js';
import { type ChartFilter, FILTERS } from '../chart/points.js';
import { isInView } from '../chart/scene.js';
import { summaryOf } from '../chart/summary.js';
import { NO_FILTERS } from '../chart/view.js';
import type { Picture } from './picture.js';
import type { Store } from './store.js';

export function enableControls(root: HTMLElement, { store }: Picture): void {
  const button = (name: string) => find<HTMLButtonElement>(`button[name="${name}"]`, root);
  const summary = find('.chart-summary', root);
  const actions = {
    list: () => store.change({ list: store.view.list ? 0 : 1 }),
    'clear-search': () => store.change({ q: '' }),
    'clear-filters': () => store.change(NO_FILTERS),
    'clear-as-of': () => store.change({ asOf: '' }),
    'zoom-in': () => store.zoomBy(2),
    'zoom-out': () => store.zoomBy(1 / 2),
    fit: () => store.change({ span: null }),
    'clear-all': () => store.change({ ...NO_FILTERS, asOf: '', span: null }),
  };
  for (const [name, action] of Object.entries(actions)) {
    button(name).addEventListener('click', () => {
      action();
      // A button that clears something goes away, and would take the focus with it.
      if (name.startsWith('clear')) find('select', root).focus();
    });
  }
  for (const filter of FILTERS) enableFilter(find(`select[name="${filter}"]`, root), filter, store);

  store.on('change', () => {
    const { view, scene, span } = store;
    root.toggleAttribute('data-list', view.list > 0);
    root.toggleAttribute('data-timeless', store.frame.timeWidth === 0);
    const isEmpty = !scene.shown.some((point) => isInView(point, scene, span) && (span || !scene.scale.times.length));
    find('.chart-empty', root).hidden = !isEmpty;
    button('list').textContent = view.list ? 'Show as a chart' : 'Show as a list';
    button('clear-filters').hidden = FILTERS.every((filter) => !view[filter]);
    button('clear-as-of').hidden = !view.asOf;
    showSearch(find('.chart-search', root), store);

    const text = summaryOf(scene, view, span);
    if (text !== summary.textContent && !root.matches('[aria-busy], [data-playing]')) announce(text);
    summary.textContent = text;
  });
}

function enableFilter(select: HTMLSelectElement, filter: ChartFilter, store: Store): void {
  for (const [value, label] of choicesOf(store.scene.chart, filter)) select.add(new Option(label, value));
  select.addEventListener('change', () => store.change({ [filter]: select.value }));
  store.on('change', () => {
    const value = store.view[filter];
    select.value = value;
    // A URL may filter by a value that no savepoint has. It is added as an option, so that the filter can be seen.
    if (select.selectedIndex < 0) select.add(new Option(`${shortened(value, 60)} (0)`, value, false, true));
    select.hidden = select.length === 1;
    select.classList.toggle('chosen', value !== '');
  });
}

function choicesOf({ points, projects }: Chart, filter: ChartFilter): [value: string, label: string][] {
  const groups = groupBy(points, (point) => point[filter]);
  const values = [...groups.keys()].filter((value) => value !== null).sort(compareText);
  const names = filter === 'project' ? [...projects] : values.map((value) => [value, spaced(value)] as const);
  return names.map(([value, name]) => [
    value,
    `${isolated(shortened(name, 60))} (${formatCount(groups.get(value)?.length ?? 0)})`,
  ]);
}

function showSearch(notice: HTMLElement, { view: { q }, matches: { failure } }: Store): void {
  const link = create('a', { href: urls.search(q), dir: 'auto' }, shortened(q, 120));
  const words = failure
    ? ['The search for “', link, `” failed, so it hides nothing. ${failure}`]
    : ['Showing only the matches for “', link, '”.'];
  notice.hidden = !q;
  find('span', notice).replaceChildren(...words);
}
