import { find } from '../../shared/browser/dom.js';
import { holds, shareOf, timeAt } from '../chart/span.js';
import { dayLabel } from '../chart/ticks.js';
import { dayOf, endOfDay, isDay } from '../chart/view.js';
import type { Store } from './store.js';

/** The as-of day can be typed, picked, or set by pressing and dragging on the axis. */
export function enableAsOf(root: HTMLElement, store: Store): void {
  const input = find<HTMLInputElement>('input[name="as-of"]', root);
  const setDay = (asOf: string) => asOf !== store.view.asOf && store.change({ asOf }, 'dating');
  input.addEventListener('change', () => setDay(isDay(input.value) ? input.value : ''));
  store.on('change', () => {
    // Writing to the field would wipe a date that is half typed.
    if (input.value !== store.view.asOf) input.value = store.view.asOf;
    input.classList.toggle('chosen', input.value !== '');
  });

  const axis = find('.chart-axis', root);
  const follow = ({ clientX }: MouseEvent) => {
    const share = (clientX - axis.getBoundingClientRect().left) / store.frame.timeWidth;
    if (share >= 0 && share <= 1) setDay(dayOf(timeAt(store.span, share)));
  };
  axis.addEventListener('click', follow);
  axis.addEventListener('pointerdown', ({ pointerId }) => axis.setPointerCapture(pointerId));
  axis.addEventListener('pointermove', (event) => {
    const isScrolling = Math.abs(event.movementY) > Math.abs(event.movementX);
    if (axis.hasPointerCapture(event.pointerId) && !isScrolling) follow(event);
  });
  showLine(find('.chart-as-of-line', root), find('.chart-as-of-handle', root), store);
}

function showLine(line: HTMLElement, handle: HTMLElement, store: Store): void {
  store.on('move', () => {
    const { view, span, frame } = store;
    const end = endOfDay(view.asOf);
    const share = shareOf(span, end);
    for (const element of [line, handle]) {
      element.hidden = !holds(span, end) || frame.timeWidth === 0;
      element.style.left = `${share * frame.timeWidth}px`;
    }
    handle.textContent = view.asOf && dayLabel(view.asOf);
    // Near either edge, the label hangs inward.
    handle.style.translate = `${share * -100}%`;
  });
}
