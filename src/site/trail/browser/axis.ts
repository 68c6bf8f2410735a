import { create, find } from '../../shared/browser/dom.js';
import type { Frame } from '../chart/frame.js';
import type { Span } from '../chart/span.js';
import { type Tick, ticksOf } from '../chart/ticks.js';
import type { Store } from './store.js';

const TICK_SPACING = 90;
/** A label this near the right edge would be cut off. */
const LABEL_WIDTH = 36;

export function showAxis(root: HTMLElement, store: Store): void {
  const ticks = find('.chart-ticks', root);
  const undated = find('.chart-undated', root);
  store.on('move', () => {
    const { frame, span } = store;
    const fitting = ticksFor(frame, span).filter(({ share }) => (1 - share) * frame.timeWidth > LABEL_WIDTH);
    ticks.style.width = `${frame.timeWidth}px`;
    ticks.replaceChildren(...fitting.map(tickLabel));
    undated.hidden = frame.timeWidth === frame.width;
    undated.style.left = `${frame.timeWidth}px`;
  });
}

export function ticksFor({ timeWidth }: Frame, span: Span): Tick[] {
  return timeWidth > 0 ? ticksOf(span, Math.max(2, Math.round(timeWidth / TICK_SPACING))) : [];
}

function tickLabel({ share, label, context }: Tick): HTMLElement {
  const element = create('span', {}, create('b', {}, context), label);
  element.style.left = `${share * 100}%`;
  return element;
}
