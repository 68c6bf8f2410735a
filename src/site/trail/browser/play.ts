import { find } from '../../shared/browser/dom.js';
import { isInSpan } from '../chart/scene.js';
import { dayOf } from '../chart/view.js';
import type { Picture } from './picture.js';

const STEP_MS = 700;
/** A long archive skips days, so that it too plays in about half a minute. */
const MAX_STEPS = 40;

/** Moves the as-of day through the days on which something happened. CSS hides its button when motion is reduced. */
export function enablePlay(root: HTMLElement, { store }: Picture): void {
  const button = find<HTMLButtonElement>('button[name="play"]', root);
  let timer: number | undefined;
  let isStepping = false;

  const stop = () => {
    clearInterval(timer);
    timer = undefined;
    button.textContent = 'Play';
    root.removeAttribute('data-playing');
  };
  const play = () => {
    const days = [
      ...new Set(
        store.scene.shown.flatMap((point) => (point.at !== null && isInSpan(point, store.span) ? dayOf(point.at) : [])),
      ),
    ];
    const stride = Math.ceil(days.length / MAX_STEPS);
    const steps = days.filter((_, index) => index % stride === 0);
    const ahead = steps.filter((day) => day > store.view.asOf);
    const queue = ahead.length > 0 ? ahead : steps;
    const step = () => {
      const asOf = queue.shift() ?? '';
      if (!asOf) stop();
      isStepping = true;
      store.change({ asOf }, 'dating');
      isStepping = false;
    };
    button.textContent = 'Pause';
    root.setAttribute('data-playing', '');
    timer = window.setInterval(step, STEP_MS);
    step();
  };
  button.addEventListener('click', () => (timer === undefined ? play() : stop()));
  store.on('change', () => isStepping || stop());
}
