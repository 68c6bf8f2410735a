import { select } from 'd3-selection';
import { find } from '../../shared/browser/dom.js';
import type { Point } from '../chart/points.js';
import { drawAxis, drawGrid, drawRows, type Group } from './draw.js';
import type { Picture } from './picture.js';
import { hasText, loadTexts } from './texts.js';

/** Rows this near the screen are drawn too, so that a scroll finds them there. */
const OVERSCAN = 200;

/** Keeps the axis and the rows that are in view up to date. */
export function showPlot(root: HTMLElement, picture: Picture): void {
  const { store } = picture;
  const plot = find<SVGSVGElement>('.chart-plot', root);
  const groupOf = (selector: string): Group => select(find<SVGGElement>(selector, root));
  const [axis, grid, rows] = [groupOf('.chart-ticks'), groupOf('.chart-grid'), groupOf('.chart-rows')];
  let previous = store.view;
  let isAnimated = false;
  let top = 0;
  let isWaiting = false;

  function draw(): void {
    if (store.view.list) return;
    const [from, to] = [Math.max(0, top - OVERSCAN), Math.min(store.frame.height, top + innerHeight + OVERSCAN)];
    const visible = picture.rowsBetween(from, to);
    drawAxis(axis, picture);
    drawGrid(grid, picture, from, Math.max(from, to));
    drawRows(rows, visible, store, isAnimated);
    isAnimated = false;

    const worded = visible.flatMap(({ row, marks }) =>
      row.kind === 'matter' ? [row.head, ...marks.map(({ point }) => point)] : [],
    );
    const missing = worded.filter((point) => !hasText(point));
    if (missing.length === 0) root.toggleAttribute('data-drawn', true);
    else if (!isWaiting) drawWhenLoaded(missing);
  }

  async function drawWhenLoaded(points: Point[]): Promise<void> {
    isWaiting = true;
    await loadTexts(points);
    isWaiting = false;
    draw();
  }

  const measureAndDraw = () => {
    top = -plot.getBoundingClientRect().top;
    draw();
  };
  store.on('layout', () => {
    const { view, frame } = store;
    // The card opens at once, and rows that slid would pass through it.
    isAnimated =
      view !== previous &&
      root.hasAttribute('data-drawn') &&
      !view.selected &&
      !previous.selected &&
      !prefersReducedMotion();
    // While the day is being dragged the plot keeps its height. If it shrank, the page would scroll under the pointer.
    const floor = view.asOf && view.asOf !== previous.asOf ? plot.height.baseVal.value : 0;
    plot.setAttribute('height', String(Math.max(frame.height, floor)));
    top = -plot.getBoundingClientRect().top;
    previous = view;
  });
  store.on('move', draw);
  addEventListener('scroll', measureAndDraw, { passive: true });
  addEventListener('resize', measureAndDraw);
  document.fonts.addEventListener('loadingdone', measureAndDraw);
}

function prefersReducedMotion(): boolean {
  return matchMedia('(prefers-reduced-motion: reduce)').matches;
}
