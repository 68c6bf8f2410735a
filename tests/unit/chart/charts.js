import { chartData } from '../../../src/site/trail/chart/data.js';
import { frameOf } from '../../../src/site/trail/chart/frame.js';
import { layOut } from '../../../src/site/trail/chart/layout.js';
import { readChart } from '../../../src/site/trail/chart/points.js';
import { sceneOf, visibleSpan } from '../../../src/site/trail/chart/scene.js';
import { lengthOf } from '../../../src/site/trail/chart/span.js';
import { readView } from '../../../src/site/trail/chart/view.js';
import { trailOf } from '../trail/archive.js';

/** Goes through JSON, as the real data does. */
export function chartOf(list, timeZone = 'UTC') {
  return readChart(JSON.parse(JSON.stringify(chartData(trailOf(list), timeZone))));
}

/** All that the browser works out for a query string. */
export function plotOf(list, query = '', width = 900) {
  const view = readView(query);
  const scene = sceneOf(chartOf(list), view);
  const span = visibleSpan(scene, view.span);
  const frame = frameOf(scene.lanes, { width, isStacked: false }, visibleSpan(scene, null));
  return { view, scene, span, frame, layout: layOut(frame, lengthOf(span)) };
}

export function many(length, fieldsOf = () => ({})) {
  return Array.from({ length }, (_, index) => fieldsOf(index));
}

export function afterSeconds(seconds) {
  return new Date(Date.UTC(2026, 0, 1) + seconds * 1000).toISOString().replace('.000', '');
}

export const idsOf = (points) => [...points].map(({ id }) => id);
