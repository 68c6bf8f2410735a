import { oneAtATime } from '../../../common/one-at-a-time.js';
import { find } from '../../shared/browser/dom.js';
import { enableEditing } from './edit-dialog.js';
import { isSettling, type Settling, saveSettled, settle } from './instant.js';
import { enableKeys } from './keys.js';
import { refreshInbox } from './refresh.js';
import { enableSelection, selectedIds } from './selection.js';

type ChangeRequest = { action: string; ids?: string[] } & Record<string, unknown>;

const bar = find('.review-bar');
const review = bar.dataset.review ?? '';
const outcome = find('#outcome');
const hasInbox = document.getElementById('inbox') !== null;
const inTurn = oneAtATime();
let isBusy = false;

enableEditing(send);
enableSelection();
enableKeys();

document.addEventListener('click', ({ target, detail: clicks }) => {
  const button = target instanceof Element && target.closest<HTMLElement>('button[data-change]');
  if (!button) return;
  // The second click of a double one would land on the next suggestion.
  if ('instant' in button.dataset) return clicks > 1 ? undefined : settleNow(changeOf(button) as Settling);
  if (button.dataset.wait) say(button.dataset.wait);
  report(changeOf(button));
});

document.addEventListener('submit', (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement && form.dataset.change)) return;
  event.preventDefault();
  const [change, values] = [changeOf(form), Object.fromEntries(new FormData(form))];
  if (change.action === 'mark') send({ action: 'mark', at: change.at, ...values }).then(() => clear(form), sayFailure);
  else report(change.action === 'edit' ? { ...change, fields: values } : { ...change, ...values });
});

// The inbox is refreshed in place of a reload. After this page's own change, `send` refreshes it.
document.addEventListener('site-change', (event) => {
  if (hasInbox || isBusy) event.preventDefault();
  if (hasInbox && !isBusy && !isSettling()) refreshInbox();
});

/** The bar's own actions name no ids, and mean the selected ones. */
function changeOf({ dataset }: HTMLElement): ChangeRequest {
  return { ids: selectedIds(), ...JSON.parse(dataset.change ?? '') };
}

function report(change: ChangeRequest): void {
  send(change).catch(sayFailure);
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
    const message = await saveSettled(post).finally(() => refreshInbox(change.ids));
    if (message && !isSettling()) say(message);
  }).catch(sayFailure);
}

function sayFailure({ message }: Error): void {
  say(message, true);
}

function say(message: string, isFailure = false): void {
  outcome.textContent = message;
  outcome.classList.toggle('failure', isFailure);
}

/** Rejects with the server's own words. Only one change is sent at a time, or a double click would make two. */
async function send(change: ChangeRequest): Promise<void> {
  if (isBusy) throw new Error('The last change is still on its way. Try again in a moment.');
  setBusy(true);
  try {
    const isLeaving = await inTurn(async () => {
      const message = await post(change);
      if (!hasInbox) return true;
      await refreshInbox(change.ids);
      say(message);
      return false;
    });
    if (isLeaving) return change.action === 'hide' ? location.assign(review) : location.reload();
  } catch (error) {
    setBusy(false);
    throw error;
  }
  setBusy(false);
}

async function post(change: ChangeRequest | Settling): Promise<string> {
  const response = await fetch(`${review}changes`, {
    method: 'POST',
    headers: { 'X-Review-Token': bar.dataset.reviewToken ?? '' },
    body: JSON.stringify(change),
  }).catch(() => Promise.reject(new Error('Nothing was changed, because the server does not answer. Is it running?')));
  const message = await response.text();
  if (!response.ok) throw new Error(message);
  return message;
}

function setBusy(value: boolean): void {
  isBusy = value;
  document.body.classList.toggle('is-saving', value);
}
