import { find } from '../../shared/browser/dom.js';
import { dayLabel } from '../chart/ticks.js';
import { dayOf, isDay } from '../chart/view.js';
import type { Picture } from './picture.js';

/** The as-of day can be typed, picked, or set by pressing and dragging on the axis. */
export function enableAsOf(root: HTMLElement, picture: Picture): void {
  const { store } = picture;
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
    const x = clientX - axis.getBoundingClientRect().left;
    if (!store.span || x < 0 || x >= store.frame.timeWidth) return;
    setDay(dayOf(store.scene.scale.share.invert(picture.x.invert(x))));
  };
  axis.addEventListener('click', follow);
  axis.addEventListener('pointerdown', ({ pointerId }) => axis.setPointerCapture(pointerId));
  axis.addEventListener('pointermove', (event) => {
    const isScrolling = Math.abs(event.movementY) > Math.abs(event.movementX);
    if (axis.hasPointerCapture(event.pointerId) && !isScrolling) follow(event);
  });

  const handle = find('.chart-as-of-handle', root);
  store.on('move', () => {
    const { view, frame } = store;
    const x = picture.asOfX;
    handle.hidden = x === undefined;
    if (x === undefined) return;
    handle.textContent = dayLabel(view.asOf);
    handle.style.left = `${x}px`;
    // Shifts the label so that it stays inside the plot at either edge.
    handle.style.translate = `${(x / frame.timeWidth) * -100}%`;
  });
}
