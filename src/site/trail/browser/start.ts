import { find } from '../../shared/browser/dom.js';
import { fetchJson } from '../../shared/browser/fetch.js';
import { announce, urls } from '../../shared/browser/page.js';
import type { ChartData } from '../chart/data.js';
import { readChart } from '../chart/points.js';
import { enableAsOf } from './as-of.js';
import { showAxis } from './axis.js';
import { enableBrush } from './brush.js';
import { showCard } from './card.js';
import { enableControls } from './controls.js';
import { enableKeys } from './keys.js';
import { showLabels } from './labels.js';
import { showList } from './list.js';
import { showPlot } from './plot.js';
import { enablePointer } from './pointer.js';
import { Store } from './store.js';
import { enableZoom } from './zoom.js';

const PARTS = [
  enableControls,
  showLabels,
  showAxis,
  enableAsOf,
  enableBrush,
  enableZoom,
  showCard,
  showPlot,
  showList,
  enablePointer,
  enableKeys,
];

export async function start(root: HTMLElement): Promise<void> {
  const data = await fetchJson<ChartData>(urls.file('trail.json')).catch(() => undefined);
  if (!data) return showFailure(root);

  const axis = find('.chart-axis', root);
  const measure = () => ({ width: axis.clientWidth, isStacked: axis.clientWidth === root.clientWidth });
  const store = new Store(readChart(data), measure());
  for (const part of PARTS) part(root, store);
  new ResizeObserver(() => requestAnimationFrame(() => store.resize(measure()))).observe(axis);
  addEventListener('popstate', () => store.followUrl());
  await store.followUrl();
  root.removeAttribute('aria-busy');
  root.inert = false;
}

function showFailure(root: HTMLElement): void {
  const message = 'The trail’s data could not be loaded. Check the connection, and reload the page.';
  root.hidden = true;
  find('#chart-failure').textContent = message;
  announce(message);
}
