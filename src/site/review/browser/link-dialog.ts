import { newestFirst } from '../../../common/order.js';
import { titleOf } from '../../../common/record-number.js';
import { create, find } from '../../shared/browser/dom.js';
import { fetchJson } from '../../shared/browser/fetch.js';
import { headlineNodes } from '../../shared/browser/headline.js';
import { urls } from '../../shared/browser/page.js';
import { formDialog } from './form-dialog.js';
import type { ChangeRequest } from './server.js';

interface Listed {
  id: string;
  number: number | null;
  headline: string;
  timestamp: string | null;
  project: string | null;
}

const MAX_MATCHES = 20;

export function enableLinking(send: (change: ChangeRequest) => Promise<void>): void {
  const { dialog, form, failure, reopenWith } = formDialog('link');
  const [from, to] = [find('[data-picker="from"]', dialog), find('[data-picker="to"]', dialog)];
  let listed: Listed[] = [];

  const chosenIn = (picker: HTMLElement) => picker.querySelector<HTMLInputElement>(':checked')?.value;

  function showMatches(picker: HTMLElement, chosen = chosenIn(picker)): void {
    const words = find<HTMLInputElement>('input', picker).value.toLowerCase().split(/\s+/);
    const other = chosenIn(picker === from ? to : from);
    const has = (one: Listed) =>
      one.id !== other &&
      words.every((word) => `${titleOf(one)} ${one.project ?? ''} ${one.id}`.toLowerCase().includes(word));
    const matches = listed.filter(has).slice(0, MAX_MATCHES);
    const rows = matches.map((one) => rowOf(one, matches.length === 1 || one.id === chosen, picker.dataset.picker));
    find('.matches', picker).replaceChildren(...rows);
  }

  document.addEventListener('click', async ({ target }) => {
    const id = target instanceof Element ? target.closest<HTMLElement>('[data-link]')?.dataset.link : undefined;
    if (id === undefined) return;
    form.reset();
    failure.textContent = '';
    const data = await fetchJson<{ savepoints: Listed[] }>(urls.file('savepoints.json')).catch(() => undefined);
    if (!data) failure.textContent = 'The savepoints could not be loaded. Is the server running?';
    listed = newestFirst(data?.savepoints ?? []);
    find<HTMLInputElement>('input', from).value = id;
    find('.matches', to).replaceChildren();
    showMatches(from, id);
    showMatches(to);
    dialog.showModal();
    find('input', id ? to : from).focus();
  });

  for (const picker of [from, to]) find('input', picker).addEventListener('input', () => showMatches(picker));

  form.addEventListener('submit', (event) => {
    event.preventDefault();
    const ids = [from, to].flatMap((picker) => chosenIn(picker) ?? []);
    failure.textContent = ids.length < 2 ? 'Choose a savepoint in each of the two lists.' : '';
    if (ids.length < 2) return;
    dialog.close();
    send({ action: 'link', ids, type: new FormData(form).get('type') }).catch(reopenWith);
  });
}

function rowOf(one: Listed, checked: boolean, name = ''): HTMLElement {
  const facts = create(
    'small',
    { className: 'quiet' },
    [one.timestamp?.slice(0, 10), one.project].filter(Boolean).join(' · '),
  );
  const words = create('span', { dir: 'auto' }, ...headlineNodes(titleOf(one), 160), ' ', facts);
  return create('label', {}, create('input', { type: 'radio', name, value: one.id, checked }), words);
}
