import { oneAtATime } from '../../../common/one-at-a-time.js';
import { forgetChange, lastChange, rememberChange, restoreBar, say, sayOnNextPage } from './bar.js';
import { ignoreSecondClicks } from './double-click.js';
import { enableEditing } from './edit-dialog.js';
import { isSettling, type Settling, saveSettled, settle } from './instant.js';
import { enableKeys } from './keys.js';
import { enableLinking } from './link-dialog.js';
import { watchForProblems } from './problem.js';
import { refreshInbox } from './refresh.js';
import { enableSelection, selectedIds } from './selection.js';
import { barPart, type ChangeRequest, post, Refusal, reviewUrl } from './server.js';

const STILL_SAVING = 'The last change is still on its way. Try again in a moment.';

const hasInbox = document.getElementById('inbox') !== null;
const inTurn = oneAtATime();
let isBusy = false;
let isOutOfDate = false;

ignoreSecondClicks();
restoreBar();
watchForProblems();
enableEditing(send);
enableLinking(send);
enableSelection();
enableKeys();

document.addEventListener('click', ({ target }) => {
  const button = target instanceof Element && target.closest<HTMLElement>('button[data-change]');
  if (!button) return;
  if ('instant' in button.dataset) return settleNow(changeOf(button) as Settling);
  if (button.dataset.wait) say(button.dataset.wait);
  report(changeOf(button));
});

barPart('undo').addEventListener('click', () => {
  // Until a change is saved, Undo names the one before it.
  if (isSettling()) say(STILL_SAVING, true);
  else report({ action: 'undo', id: lastChange()?.id });
});

document.addEventListener('submit', (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement && form.dataset.change)) return;
  event.preventDefault();
  const [change, values] = [changeOf(form), Object.fromEntries(new FormData(form))];
  if (change.action === 'mark') send({ ...change, ...values }).then(() => clear(form), sayFailure);
  else report(change.action === 'edit' ? { ...change, fields: values } : { ...change, ...values });
});

// The inbox is refreshed in place of a reload. After this page's own change, `send` refreshes it.
document.addEventListener('site-change', (event) => {
  if (hasInbox || isBusy) event.preventDefault();
  isOutOfDate = hasInbox;
  if (isOutOfDate && !isBusy && !isSettling()) refresh();
});

/** An action that names nothing means the selected savepoints. */
function changeOf({ dataset }: HTMLElement): ChangeRequest {
  const change: ChangeRequest = JSON.parse(dataset.change ?? '');
  return ['file', 'keep', 'hide'].includes(change.action) ? { ids: selectedIds(), ...change } : change;
}

function report(change: ChangeRequest): void {
  send(change).catch((error: Error) => {
    sayFailure(error);
    const publishing = error instanceof Refusal && error.answer.wouldPublish;
    if (!publishing) return;
    const earlier = (change.publishing as string[] | undefined) ?? [];
    const again = JSON.stringify({ ...change, publishing: [...earlier, ...publishing] });
    Object.assign(barPart('publish-anyway'), { hidden: false }).dataset.change = again;
  });
}

/** The inbox has been replaced since, and the new field was given the old one's text. */
function clear(form: HTMLFormElement): void {
  for (const { id } of form.querySelectorAll('input')) document.getElementById(id)?.closest('form')?.reset();
}

function settleNow(change: Settling): void {
  settle(change);
  say('Saving…');
  inTurn(async () => {
    if (!isSettling()) return;
    const message = await saveSettled(save).finally(() => refresh(change.ids));
    if (message && !isSettling()) say(message);
  }).catch(sayFailure);
}

function sayFailure({ message }: Error): void {
  say(message, true);
}

/** Rejects with the server's own words. Only one change is sent at a time, since the next may depend on it. */
async function send(change: ChangeRequest): Promise<void> {
  if (isBusy) throw new Error(STILL_SAVING);
  setBusy(true);
  try {
    const message = await inTurn(() => save(change));
    if (!hasInbox) {
      sayOnNextPage(message);
      // The change may have withheld this savepoint, and then it has no page.
      const { ok } = await fetch(location.href, { method: 'HEAD' });
      return ok ? location.reload() : location.assign(reviewUrl);
    }
    await refresh(change.ids);
    say(message);
  } catch (error) {
    setBusy(false);
    if (isOutOfDate) refresh();
    throw error;
  }
  setBusy(false);
}

/** Resolves to what the owner is to be told. */
async function save(request: ChangeRequest): Promise<string> {
  const undone = request.action === 'undo' ? String(request.id) : '';
  const answer = await post(request).catch((error) => {
    if (error instanceof Refusal && error.answer.isFinal) forgetChange(undone);
    throw error;
  });
  forgetChange(undone);
  if (answer.change) rememberChange(answer.change);
  return [answer.message, ...(answer.notes ?? [])].join('\n');
}

/** A change is saved whether or not this succeeds, and the bar says when the server is away. */
function refresh(settled?: string[]): Promise<void> {
  isOutOfDate = false;
  return refreshInbox(settled).catch(() => {});
}

function setBusy(value: boolean): void {
  isBusy = value;
  document.body.classList.toggle('is-saving', value);
}
