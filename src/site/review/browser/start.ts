import { find } from '../../shared/browser/dom.js';
import { enableEditing } from './edit-dialog.js';
import { enableKeys } from './keys.js';
import { refreshInbox } from './refresh.js';
import { enableSelection, selectedIds } from './selection.js';

type ChangeRequest = { action: string; ids?: string[] } & Record<string, unknown>;

const bar = find('.review-bar');
const review = bar.dataset.review ?? '';
const outcome = find('#outcome');
const hasInbox = document.getElementById('inbox') !== null;
let isBusy = false;

enableEditing(send);
enableSelection();
enableKeys();

document.addEventListener('click', ({ target }) => {
  const button = target instanceof Element && target.closest<HTMLElement>('button[data-change]');
  if (!button) return;
  if (button.dataset.wait) say(button.dataset.wait);
  report(changeOf(button));
});

document.addEventListener('submit', (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement && form.dataset.change)) return;
  event.preventDefault();
  const [change, values] = [changeOf(form), Object.fromEntries(new FormData(form))];
  report(change.action === 'edit' ? { ...change, fields: values } : { ...change, ...values });
});

// The inbox is refreshed in place of a reload. After this page's own change, `send` refreshes it.
document.addEventListener('site-change', (event) => {
  if (hasInbox || isBusy) event.preventDefault();
  if (hasInbox && !isBusy) refreshInbox();
});

/** The bar's own actions name no ids, and mean the selected ones. */
function changeOf({ dataset }: HTMLElement): ChangeRequest {
  return { ids: selectedIds(), ...JSON.parse(dataset.change ?? '') };
}

function report(change: ChangeRequest): void {
  send(change).catch(({ message }: Error) => say(message, true));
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
    const response = await fetch(`${review}changes`, {
      method: 'POST',
      headers: { 'X-Review-Token': bar.dataset.reviewToken ?? '' },
      body: JSON.stringify(change),
    }).catch(() =>
      Promise.reject(new Error('Nothing was changed, because the server does not answer. Is it running?')),
    );
    const message = await response.text();
    if (!response.ok) throw new Error(message);

    if (!hasInbox) return change.action === 'hide' ? location.assign(review) : location.reload();
    await refreshInbox(change.ids);
    say(message);
  } catch (error) {
    setBusy(false);
    throw error;
  }
  setBusy(false);
}

function setBusy(value: boolean): void {
  isBusy = value;
  document.body.classList.toggle('is-saving', value);
}
