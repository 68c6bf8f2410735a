import { select } from 'd3-selection';
import { type D3ZoomEvent, zoom, zoomIdentity } from 'd3-zoom';
import { find } from '../../shared/browser/dom.js';
import { lengthOf, shifted } from '../chart/span.js';
import type { Picture } from './picture.js';
import type { Store } from './store.js';

/** How far a pointer may move during a click, in pixels. */
const SLACK = 6;
const WHEEL_REST_MS = 150;
const LINE_HEIGHT = 16;

/** Dragging, pinching and Ctrl with the wheel. A plain wheel and a vertical swipe are left to scroll the page. */
export function enableZoom(root: HTMLElement, { store }: Picture): void {
  const element = find<SVGSVGElement>('.chart-plot', root);
  const plot = select(element);
  let isSyncing = false;
  let hasMoved = false;

  const behaviour = zoom<SVGSVGElement, unknown>()
    .clickDistance(SLACK)
    .filter((event: MouseEvent) => store.frame.timeWidth > 0 && startsGesture(event))
    .wheelDelta((event: WheelEvent) => Math.max(-0.5, Math.min(0.5, -inPixels(event.deltaY, event) / 50)))
    .on('zoom', ({ transform }: D3ZoomEvent<SVGSVGElement, unknown>) => {
      if (isSyncing) return;
      const { timeWidth } = store.frame;
      hasMoved = true;
      store.glide({ from: transform.invertX(0) / timeWidth, to: transform.invertX(timeWidth) / timeWidth });
    })
    .on('end', () => {
      if (isSyncing || !hasMoved) return;
      hasMoved = false;
      store.moveTo(store.window, 'moving');
    });
  plot.call(behaviour).on('dblclick.zoom', null);

  store.on('change', () => {
    const { window, frame, narrowest } = store;
    const box: [[number, number], [number, number]] = [
      [0, 0],
      [frame.timeWidth, 0],
    ];
    isSyncing = true;
    behaviour
      .extent(box)
      .translateExtent(box)
      .scaleExtent([1, 1 / narrowest]);
    plot.call(
      behaviour.transform,
      zoomIdentity.scale(1 / lengthOf(window)).translate(-window.from * frame.timeWidth, 0),
    );
    isSyncing = false;
  });
  panWithSidewaysWheel(element, store);
  leaveVerticalSwipes(find('.chart-body', root));
}

/** A trackpad's pinch arrives as a wheel with Ctrl. */
function startsGesture(event: MouseEvent): boolean {
  return event.type === 'wheel' ? event.ctrlKey || event.metaKey : !event.ctrlKey && !event.button;
}

function inPixels(delta: number, { deltaMode }: WheelEvent): number {
  return deltaMode === WheelEvent.DOM_DELTA_PIXEL ? delta : delta * LINE_HEIGHT;
}

function panWithSidewaysWheel(plot: SVGSVGElement, store: Store): void {
  let resting: number | undefined;
  const pan = (event: WheelEvent) => {
    const { deltaX, deltaY, shiftKey } = event;
    const isSideways = shiftKey || Math.abs(deltaX) > Math.abs(deltaY);
    if (!isSideways || startsGesture(event) || store.frame.timeWidth === 0) return;
    event.preventDefault();
    store.glide(shifted(store.window, inPixels(deltaX || deltaY, event) / store.frame.timeWidth));
    clearTimeout(resting);
    resting = window.setTimeout(() => store.moveTo(store.window, 'moving'), WHEEL_REST_MS);
  };
  plot.addEventListener('wheel', pan, { passive: false });
}

/** D3 claims every touch that moves, so it is told of one finger only after that finger has begun to move sideways. */
function leaveVerticalSwipes(around: HTMLElement): void {
  const options = { capture: true, passive: true };
  let origin: Touch | undefined;
  let isSideways: boolean | undefined;
  const begin = ({ touches }: TouchEvent) => {
    origin = touches[0];
    isSideways = touches.length > 1 ? true : undefined;
  };
  const decide = (event: TouchEvent) => {
    const [touch] = event.touches;
    if (!touch || !origin) return;
    const [across, down] = [Math.abs(touch.clientX - origin.clientX), Math.abs(touch.clientY - origin.clientY)];
    if (Math.max(across, down) > SLACK) isSideways ??= across > down;
    if (!isSideways) event.stopPropagation();
  };
  around.addEventListener('touchstart', begin, options);
  around.addEventListener('touchmove', decide, options);
}
