import { select } from 'd3-selection';
import { find } from '../../shared/browser/dom.js';
import { arcsOf } from '../chart/arcs.js';
import { isVisible, positionOf, type Spot } from '../chart/layout.js';
import { paintCaptions } from './captions.js';
import { paint } from './paint.js';
import { type Palette, readPalette } from './palette.js';
import type { Store } from './store.js';

/** The canvas covers only the screen and this much above and below, however many lanes there are. */
const OVERSCAN = 120;

export function showPlot(root: HTMLElement, store: Store): void {
  const plot = find('.chart-plot', root);
  const canvas = find<HTMLCanvasElement>('canvas', plot);
  const ring = find('.chart-ring.selected', plot);
  const arcs = find<SVGElement>('.chart-arcs', plot);
  let looks: { key: string; palette: Palette } | undefined;
  let isDue = false;

  const draw = () => {
    isDue = false;
    if (store.view.list || store.frame.tracks.length === 0) return;
    const { scene, layout, span, frame } = store;
    const key = `${frame.pitch} ${devicePixelRatio}`;
    if (looks?.key !== key) looks = { key, palette: readPalette(plot, frame.pitch) };
    const { context, top, bottom } = coverScreen(canvas, plot, store);
    const tracks = frame.tracks.filter((track) => track.top < bottom && track.top + track.height > top);
    if (context) {
      const painting = { context, palette: looks.palette, scene, layout, span, tracks };
      paint(painting);
      paintCaptions(painting, drawSoon);
    }
    drawArcs(arcs, store);
    placeRing(ring, scene.selected && layout.spotOf.get(scene.selected), store);
    root.dataset.drawn = '';
  };
  const drawSoon = () => {
    if (!isDue) requestAnimationFrame(draw);
    isDue = true;
  };

  store.on('move', drawSoon);
  addEventListener('resize', drawSoon);
  addEventListener('scroll', () => store.frame.height > innerHeight && drawSoon(), { passive: true });
  document.fonts.addEventListener('loadingdone', drawSoon);
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => {
    looks = undefined;
    drawSoon();
  });
}

export function placeRing(ring: HTMLElement, spot: Spot | undefined, { frame, span }: Store): void {
  ring.hidden = !spot || !isVisible(spot, frame, span);
  if (!spot || ring.hidden) return;
  const { x, y } = positionOf(spot, frame, span);
  ring.style.left = `${x}px`;
  ring.style.top = `${y}px`;
}

/** Moves the canvas under the screen and clears it. Its context then counts in the plot's own pixels. */
function coverScreen(canvas: HTMLCanvasElement, plot: HTMLElement, { frame }: Store) {
  const height = Math.min(frame.height, innerHeight + 2 * OVERSCAN);
  const top = Math.round(Math.min(Math.max(-plot.getBoundingClientRect().top - OVERSCAN, 0), frame.height - height));
  const inPixels = { width: Math.round(frame.width * devicePixelRatio), height: Math.round(height * devicePixelRatio) };
  if (canvas.width !== inPixels.width || canvas.height !== inPixels.height) Object.assign(canvas, inPixels);
  Object.assign(canvas.style, { top: `${top}px`, width: `${frame.width}px`, height: `${height}px` });

  const context = canvas.getContext('2d');
  context?.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, Math.round(-top * devicePixelRatio));
  context?.clearRect(0, top - 1, frame.width + 1, height + 2);
  return { context, top, bottom: top + height };
}

function drawArcs(svg: SVGElement, { scene, layout, span }: Store): void {
  select(svg)
    .classed('lit', scene.selected !== undefined)
    .selectAll('path')
    .data(arcsOf(scene, layout, span))
    .join('path')
    .attr('class', ({ family, basis }) => `${family} ${basis}`)
    .attr('d', ({ path }) => path);
}
