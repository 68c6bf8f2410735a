// What the bar says. Each tab remembers its own changes, so that Undo never takes back another tab's.
import { type Answer, bar, barPart } from './server.js';

type Made = NonNullable<Answer['change']>;

interface Memory {
  /** The run of `serve` that can undo these. */
  token: string | undefined;
  changes: Made[];
  /** For the page that is loaded next. */
  message?: string;
}

const KEY = 'savepoint-trail:review';
const outcome = barPart('outcome');

export function say(message: string, isFailure = false): void {
  outcome.textContent = message;
  outcome.classList.toggle('failure', isFailure);
  barPart('publish-anyway').hidden = true;
  showLastChange();
}

export function sayOnNextPage(message: string): void {
  store({ ...recall(), message });
}

export function restoreBar(): void {
  const { message = '', ...memory } = recall();
  store(memory);
  say(message);
}

/** On a savepoint's own page, only a change to that savepoint. */
export function lastChange(): Made | undefined {
  const { about } = bar.dataset;
  return recall().changes.findLast(({ ids }) => !about || ids.includes(about));
}

export function rememberChange(change: Made): void {
  const memory = recall();
  store({ ...memory, changes: [...memory.changes, change] });
}

export function forgetChange(id: string): void {
  const memory = recall();
  store({ ...memory, changes: memory.changes.filter((change) => change.id !== id) });
}

/** Undo always stands beside the name of what it would take back. */
export function showLastChange(): void {
  const description = lastChange()?.description;
  const label = barPart('undone-next');
  barPart('last-change').hidden = description === undefined;
  label.textContent = `Your last change: ${description}`;
  label.hidden = outcome.textContent?.split('\n')[0] === description;
}

function recall(): Memory {
  const token = bar.dataset.reviewToken;
  const memory: Memory | null = JSON.parse(sessionStorage.getItem(KEY) ?? 'null');
  return memory && memory.token === token ? memory : { token, changes: [] };
}

function store(memory: Memory): void {
  sessionStorage.setItem(KEY, JSON.stringify(memory));
}
