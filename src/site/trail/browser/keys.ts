import { find } from '../../shared/browser/dom.js';
import { announce, urls } from '../../shared/browser/page.js';
import type { Point } from '../chart/points.js';
import { shifted } from '../chart/span.js';
import { type Step, stepFrom } from '../chart/steps.js';
import { writeNow } from './history.js';
import type { Store } from './store.js';
import { loadTexts } from './texts.js';
import { spoken } from './words.js';

const PAN_SHARE = 0.25;
const DEAD_ENDS: Record<Step, string> = {
  earlier: 'This is the first in its lane.',
  later: 'This is the last in its lane.',
  first: 'There is no savepoint.',
  last: 'There is no savepoint.',
  up: 'This is the top lane.',
  down: 'This is the bottom lane.',
  ancestor: 'Nothing earlier is linked to this.',
  descendant: 'Nothing later is linked to this.',
};

const KEYS: Record<string, (store: Store, event: KeyboardEvent) => unknown> = {
  ArrowLeft: (store, { shiftKey }) => (shiftKey ? pan(store, -PAN_SHARE) : takeStep(store, 'earlier')),
  ArrowRight: (store, { shiftKey }) => (shiftKey ? pan(store, PAN_SHARE) : takeStep(store, 'later')),
  ArrowUp: (store) => takeStep(store, 'up'),
  ArrowDown: (store) => takeStep(store, 'down'),
  Home: (store) => takeStep(store, 'first'),
  End: (store) => takeStep(store, 'last'),
  '[': (store) => takeStep(store, 'ancestor'),
  ']': (store) => takeStep(store, 'descendant'),
  '+': (store) => store.zoomBy(2),
  '=': (store) => store.zoomBy(2),
  '-': (store) => store.zoomBy(1 / 2),
  '0': (store) => store.fit(),
  ' ': toggleThreads,
  Enter: ({ scene }) => scene.selected && openSavepoint(scene.selected),
  Escape: (store) => store.change({ selected: '' }),
};

export function enableKeys(root: HTMLElement, store: Store): void {
  find('.chart-body', root).addEventListener('keydown', (event) => {
    // The browser keeps its shortcuts, such as Alt+← for Back. Some keyboards need Alt to type a bracket.
    const isShortcut = event.metaKey || ((event.ctrlKey || event.altKey) && !'[]'.includes(event.key));
    const action = isShortcut ? undefined : KEYS[event.key];
    if (!action) return;
    event.preventDefault();
    action(store, event);
  });
}

export async function takeStep(store: Store, step: Step): Promise<void> {
  const point = stepFrom(store.scene, step, store.span);
  if (!point) return announce(DEAD_ENDS[step]);
  store.goTo(point, 'stepping');
  await loadTexts([point]);
  if (point === store.scene.selected) announce(spoken(point, store.scene));
}

export function openSavepoint({ id }: Point): void {
  writeNow();
  location.assign(urls.savepoint(id));
}

function pan(store: Store, share: number): void {
  store.moveTo(shifted(store.span, share), 'moving');
}

/** With nothing selected, it is the top project's turn. */
function toggleThreads(store: Store): void {
  const { lanes, selected } = store.scene;
  const lane = lanes.find(({ project }) => !selected || project === selected.project);
  if (!lane) return;
  if (lane.hasThreads) store.toggleThreads(lane.project);
  const outcome = lane.kind === 'heading' ? 'is one lane again' : 'is opened into its threads, which are inferred';
  announce(`${lane.label} ${lane.hasThreads ? outcome : 'has no threads'}.`);
}
