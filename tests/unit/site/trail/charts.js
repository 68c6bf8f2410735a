import { readChart } from '../../../../src/site/trail/chart/chart.js';
import { chartData } from '../../../../src/site/trail/chart/data.js';
import { rowsOf } from '../../../../src/site/trail/chart/rows.js';
import { filterChart, sceneOf, visibleSpan } from '../../../../src/site/trail/chart/scene.js';
import { readView } from '../../../../src/site/trail/chart/view.js';
import { trailOf } from '../../../support/trail.js';

/** Goes through JSON, as the real data does. */
export function chartOf(list, timeZone = 'UTC') {
  return readChart(JSON.parse(JSON.stringify(chartData(trailOf(list, { families: {}, threads: false }), timeZone))));
}

/** All that the browser works out for a query string. */
export function plotOf(list, query = '') {
  const view = readView(query);
  const scene = sceneOf(filterChart(chartOf(list), view), view);
  const span = visibleSpan(scene, view.span);
  return { view, scene, span, rows: rowsOf(scene, span, view.open) };
}

export function many(length, fieldsOf = () => ({})) {
  return Array.from({ length }, (_, index) => fieldsOf(index));
}

export function afterSeconds(seconds) {
  return new Date(Date.UTC(2026, 0, 1) + seconds * 1000).toISOString().replace('.000', '');
}

export const idsOf = (points) => [...points].map(({ id }) => id);
