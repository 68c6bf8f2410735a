import { counted } from '../../../common/wording.js';
import { create, find } from '../../shared/browser/dom.js';
import { announce } from '../../shared/browser/page.js';
import { nearestSpot, positionOf, type Spot } from '../chart/layout.js';
import { lengthOf, spanAround } from '../chart/span.js';
import { openSavepoint } from './keys.js';
import { placeRing } from './plot.js';
import type { Store } from './store.js';
import { loadTexts, textOf } from './texts.js';
import { spoken } from './words.js';

/** The pointer picks the nearest mark within this many pixels, so a small mark is still a large target. */
const REACH = 24;

export function enablePointer(root: HTMLElement, store: Store): void {
  const plot = find('.chart-plot', root);
  const tip = find('.chart-tip', root);
  let hovered: Spot | undefined;

  const spotAt = ({ clientX, clientY }: MouseEvent) => {
    const { left, top } = plot.getBoundingClientRect();
    return nearestSpot(store.layout, store.span, { x: clientX - left, y: clientY - top }, REACH);
  };
  const hover = async (spot?: Spot) => {
    if (spot === hovered) return;
    hovered = spot;
    tip.hidden = true;
    plot.classList.toggle('pointing', spot !== undefined);
    placeRing(find('.chart-ring.hovered', plot), spot, store);
    if (spot && !spot.bands) await loadTexts(spot.points);
    if (spot && spot === hovered) showTip(tip, spot, plot, store);
  };

  plot.addEventListener('pointermove', (event) => hover(event.buttons === 0 ? spotAt(event) : undefined));
  plot.addEventListener('pointerleave', () => hover());
  store.on('move', () => hover());
  plot.addEventListener('click', (event) => {
    // D3 keeps a press from moving the focus, and the keys should work after a click.
    find('.chart-body', root).focus({ preventScroll: true, focusVisible: false });
    choose(spotAt(event), event.detail > 1, store);
  });
}

async function choose(spot: Spot | undefined, isDouble: boolean, store: Store): Promise<void> {
  if (!spot) return store.change({ selected: '' });
  const [point] = spot.points;
  if (spot.bands) return openCell(spot, store);
  if (isDouble && point === store.scene.selected) return openSavepoint(point);
  store.change({ selected: point.id });
  await loadTexts([point]);
  announce(spoken(point, store.scene));
}

/** Where zooming cannot part a cell's savepoints, the first is selected, and the card steps through the rest. */
function openCell({ at, points }: Spot, store: Store): void {
  const span = spanAround(points);
  if (at !== null && points.length > 1 && lengthOf(span) < lengthOf(store.span) / 2) store.moveTo(span);
  else store.goTo(points[0]);
}

function showTip(tip: HTMLElement, spot: Spot, plot: HTMLElement, { frame, span }: Store): void {
  const text = textOf(spot.points[0]);
  const [title, note] = spot.bands
    ? [counted(spot.points.length, 'savepoint'), spot.at === null ? 'Select to step through them' : 'Select to zoom in']
    : [text.headline, `${text.day} · ${text.function}`];
  tip.replaceChildren(
    create('p', { className: 'serif', dir: 'auto' }, title),
    create('p', { className: 'meta' }, note),
  );
  tip.hidden = false;

  const { x, y } = positionOf(spot, frame, span);
  const left = Math.min(Math.max(x - tip.offsetWidth / 2, 0), frame.width - tip.offsetWidth);
  tip.style.left = `${plot.offsetLeft + left}px`;
  tip.style.top = `${y}px`;
}
