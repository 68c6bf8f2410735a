import { find } from '../../shared/browser/dom.js';
import { announce, urls } from '../../shared/browser/page.js';
import type { Point } from '../chart/points.js';
import { shifted } from '../chart/span.js';
import { type Step, stepFrom } from '../chart/steps.js';
import { writeNow } from './history.js';
import type { Picture } from './picture.js';
import type { Store } from './store.js';
import { loadTexts } from './texts.js';
import { spoken } from './words.js';

const PAN_SHARE = 0.25;
const DEAD_ENDS: Record<Step, string> = {
  earlier: 'This is the first in its row.',
  later: 'This is the last in its row.',
  first: 'There is no savepoint.',
  last: 'There is no savepoint.',
  up: 'This is the top row.',
  down: 'This is the bottom row.',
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
  '0': (store) => store.change({ span: null }),
  ' ': toggleOpen,
  Enter: ({ scene }) => scene.selected && openSavepoint(scene.selected),
  Escape: (store) => store.change({ selected: '' }),
};

export function enableKeys(root: HTMLElement, { store }: Picture): void {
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
  const point = stepFrom(store.scene, store.rows, step);
  if (!point) return announce(DEAD_ENDS[step]);
  store.goTo(point, 'stepping');
  await loadTexts([point]);
  if (point === store.scene.selected) announce(spoken(point, store));
}

export function openSavepoint({ id }: Point): void {
  writeNow();
  location.assign(urls.savepoint(id));
}

function pan(store: Store, share: number): void {
  store.moveTo(shifted(store.window, share), 'moving');
}

/** Opens or folds the selected savepoint's project, or the top project if nothing is selected. */
function toggleOpen(store: Store): void {
  const project = store.rowOf(store.scene.selected)?.row.project ?? store.rows[0]?.project;
  const rest = store.rows.find((row) => row.kind === 'rest' && row.project === project);
  const name = store.scene.chart.projects.get(project ?? '');
  if (rest?.kind === 'rest' && rest.label) {
    store.toggleOpen(rest.project);
    announce(`${name} shows ${rest.isOpen ? 'only its main matters' : 'all its matters'}.`);
  } else {
    announce(name === undefined ? DEAD_ENDS.first : `${name} has no more to show.`);
  }
}
