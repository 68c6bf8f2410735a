import { counted, formatCount } from '../../../common/wording.js';
import { SHORTEST_PREFIX } from '../../../search/forms.js';
import type { Suggestion } from '../../../search/suggest.js';
import { create, find } from '../../shared/browser/dom.js';
import { announce, urls } from '../../shared/browser/page.js';
import type { Answer } from './answer.js';
import { facetGroups } from './facets.js';
import { resultRows } from './results.js';

/** Draws the search page. `data-state` says which of its parts are shown. */
export function createView(page: HTMLElement) {
  const part = <Part extends HTMLElement>(name: string) => find<Part>(`[data-part="${name}"]`, page);
  const openedFacets = new Set<string>();

  function enter(state: 'idle' | 'results' | 'none' | 'failed', q: string, message: string): void {
    page.dataset.state = state;
    page.dataset.answered = q;
    page.removeAttribute('aria-busy');
    part('count').textContent = state === 'failed' ? '' : message;
    part('problem').textContent = state === 'failed' ? message : '';
    if (state === 'idle' || state === 'failed') {
      for (const name of ['results', 'facets', 'suggestions']) part(name).replaceChildren();
    }
    announce(message);
  }

  return {
    showBusy: () => page.setAttribute('aria-busy', 'true'),
    showIdle: () => enter('idle', '', ''),
    showFailure: (q: string, message: string) => enter('failed', q, message),
    showAnswer(answer: Answer): void {
      const { query, count, results } = answer;
      const focused = document.activeElement?.closest('[data-part="facets"] button')?.getAttribute('name');
      const wasInResults = part('results').contains(document.activeElement);
      part('results').replaceChildren(...resultRows(answer));
      part('facets').replaceChildren(...facetGroups(answer, openedFacets));
      part('suggestions').replaceChildren(...(count === 0 ? advice(answer) : []));
      part<HTMLAnchorElement>('trail').href = urls.trail({ q: query.text });
      part('more').hidden = results.length >= count;
      part('left').textContent = `(${formatCount(count - results.length)} left)`;
      enter(count > 0 ? 'results' : 'none', query.text, count > 0 ? counted(count, 'result') : 'No results');
      // What had the focus has just been replaced.
      if (wasInResults) page.querySelector<HTMLElement>('a.headline')?.focus();
      if (focused) page.querySelector<HTMLElement>(`button[name="${CSS.escape(focused)}"]`)?.focus();
    },
  };
}

function advice({ query, suggestions }: Answer): HTMLElement[] {
  if (suggestions.length > 0) return suggestions.map(suggestionLine);
  const last = query.terms.at(-1)?.words.at(-1) ?? '';
  const hint = `A word is matched by its start once it has ${SHORTEST_PREFIX} letters.`;
  const isShort = /^[a-z]+$/.test(last) && last.length < SHORTEST_PREFIX;
  return [create('p', {}, isShort ? hint : 'Nothing that is published here matches. Try fewer words, or other ones.')];
}

function suggestionLine({ kind, query, count }: Suggestion): HTMLElement {
  const link = create('a', { href: urls.search(query) }, query);
  link.dataset.query = query;
  const wording = kind === 'spelling' ? ['Did you mean ', link, '? '] : ['Search for just ', link, '. '];
  return create('p', {}, ...wording, create('span', { className: 'quiet' }, counted(count, 'result')));
}
