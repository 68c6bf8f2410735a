import { bin } from 'd3-array';
import { brushX, type D3BrushEvent } from 'd3-brush';
import { select } from 'd3-selection';
import { find } from '../../shared/browser/dom.js';
import { fullestOf } from '../chart/cells.js';
import type { Scene } from '../chart/scene.js';
import { centredOn, lengthOf, type Span, shareOf, timeAt } from '../chart/span.js';
import type { Store } from './store.js';

const HEIGHT = 30;
const BAR_PITCH = 6;
/** However far the reader has zoomed in, there must be something to take hold of. */
const LEAST_WIDTH = 10;

/** A histogram of the whole archive, with the span on show as a window to draw, drag and resize. */
export function enableBrush(root: HTMLElement, store: Store): void {
  const { whole } = store.scene.chart;
  const group = select(find<SVGGElement>('.chart-brush g', root));
  const brush = brushX<unknown>().handleSize(8);
  let isBrushing = false;
  let pressedAt = 0;

  const spanOf = ({ selection, mode }: D3BrushEvent<unknown>): Span => {
    const [left, right] = selection ?? [];
    const timeOf = (x: number) => timeAt(whole, x / store.frame.width);
    if (typeof left !== 'number' || typeof right !== 'number' || left === right) {
      return centredOn(timeOf(pressedAt), lengthOf(store.span));
    }
    if (mode === 'drag') return centredOn(timeOf((left + right) / 2), lengthOf(store.span));
    return { from: timeOf(left), to: timeOf(right) };
  };
  brush.on('start brush end', (event: D3BrushEvent<unknown>) => {
    if (!event.sourceEvent) return;
    isBrushing = event.type !== 'end';
    if (event.type === 'start') pressedAt = Number(event.selection?.[0]);
    else if (event.type === 'brush') store.glide(spanOf(event));
    else store.moveTo(spanOf(event), 'moving');
  });

  store.on('change', () => {
    const { scene, frame, span } = store;
    find('.chart-histogram', root).setAttribute('d', histogramOf(scene, frame.width));
    group.call(
      brush.extent([
        [0, 0],
        [frame.width, HEIGHT],
      ]),
    );
    // A window over everything cannot move, so a drag inside it draws a new one.
    group.classed('everything', lengthOf(span) > lengthOf(whole) * 0.99);
  });
  store.on('move', () => {
    if (isBrushing) return;
    const { span, frame } = store;
    const middle = shareOf(whole, timeAt(span, 0.5)) * frame.width;
    const half = Math.max(LEAST_WIDTH, (lengthOf(span) / lengthOf(whole)) * frame.width) / 2;
    group.call(brush.move, [middle - half, middle + half]);
  });
}

function histogramOf({ shown, chart }: Scene, width: number): string {
  const places = shown.flatMap(({ at }) => (at === null ? [] : shareOf(chart.whole, at) * width));
  const edges = Array.from({ length: Math.floor(width / BAR_PITCH) }, (_, index) => (index + 1) * BAR_PITCH);
  const bars = bin().domain([0, width]).thresholds(edges)(places);
  const fullest = Math.max(4, fullestOf(bars.map((items) => ({ items }))));
  const heightOf = (count: number) => Math.round(Math.max(2, (HEIGHT - 6) * Math.sqrt(count / fullest)));
  return bars
    .filter(({ length }) => length > 0)
    .map(({ x0 = 0, length }) => `M${x0 + BAR_PITCH / 2} ${HEIGHT}v${-heightOf(length)}`)
    .join('');
}
