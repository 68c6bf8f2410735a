import { counted, formatCount } from '../../../common/wording.js';
import { readAsLine } from '../../../search/answer.js';
import { SHORTEST_PREFIX } from '../../../search/forms.js';
import type { Suggestion } from '../../../search/suggest.js';
import { create, find } from '../../shared/browser/dom.js';
import { announce, urls } from '../../shared/browser/page.js';
import type { PageAnswer } from './answer.js';
import { facetGroups } from './facets.js';
import { resultLinks, resultRows } from './results.js';

type Stage = 'idle' | 'searching' | 'results' | 'closest' | 'none' | 'failed';

/** A quicker answer replaces the last one without a flicker in between. */
const NOTICEABLE_MS = 150;

/** Draws the search page. `data-state` says which of its parts are shown. */
export function createView(page: HTMLElement) {
  const part = <Part extends HTMLElement>(name: string) => find<Part>(`[data-part="${name}"]`, page);
  const openedFacets = new Set<string>();
  let slowTimer: number | undefined;

  function enter(stage: Stage, message: string): void {
    page.dataset.state = stage;
    part('count').textContent = stage === 'failed' ? '' : message;
    part('problem').textContent = stage === 'failed' ? message : '';
    announce(message);
  }

  function clear(...names: string[]): void {
    for (const name of ['results', 'closest', 'suggestions', 'read-as', ...names]) part(name).replaceChildren();
  }

  function finish(stage: Stage, q: string, message: string): void {
    clearTimeout(slowTimer);
    slowTimer = undefined;
    page.dataset.answered = q;
    page.removeAttribute('aria-busy');
    if (stage === 'idle' || stage === 'failed') clear('facets');
    enter(stage, message);
  }

  return {
    /** The results stay while more of the same query's are fetched. */
    showBusy(q: string): void {
      page.setAttribute('aria-busy', 'true');
      if (q === page.dataset.answered && page.dataset.state !== 'failed') return;
      slowTimer ??= window.setTimeout(() => {
        clear();
        enter('searching', 'Searching…');
      }, NOTICEABLE_MS);
    },
    showIdle: () => finish('idle', '', ''),
    showFailure: (q: string, message: string) => finish('failed', q, message),
    showAnswer(answer: PageAnswer): void {
      const { query, exact, exactResults, closestResults } = answer;
      const focused = document.activeElement?.closest('[data-part="facets"] button')?.getAttribute('name');
      const focusedResult = document.activeElement?.closest('.entry')?.querySelector<HTMLAnchorElement>('a.headline');
      const closestRows = resultRows(closestResults, answer.patterns);
      for (const row of closestRows) row.dataset.closest = '';
      part('results').replaceChildren(...resultRows(exactResults, query.terms));
      part('closest').replaceChildren(...closestRows);
      part('facets').replaceChildren(...facetGroups(answer, openedFacets));
      part('suggestions').replaceChildren(...(exact.length === 0 ? advice(answer) : []));
      part('read-as').textContent = readAsLine(answer.readAs);
      part<HTMLAnchorElement>('trail').href = urls.trail({ q: query.text });
      part('more').hidden = exactResults.length >= exact.length;
      part('left').textContent = `(${formatCount(exact.length - exactResults.length)} left)`;
      if (exact.length > 0) finish('results', query.text, counted(exact.length, 'result'));
      else if (closestRows.length > 0) finish('closest', query.text, `No exact matches, ${closestRows.length} close`);
      else finish('none', query.text, 'No results');
      // What had the focus has just been replaced.
      const links = resultLinks(page);
      if (focusedResult) (links.find(({ href }) => href === focusedResult.href) ?? links[0])?.focus();
      if (focused) page.querySelector<HTMLElement>(`button[name="${CSS.escape(focused)}"]`)?.focus();
    },
  };
}

function advice({ query, suggestions, closest }: PageAnswer): HTMLElement[] {
  // The closest already show what fewer words would find.
  if (closest.length > 0) return suggestions.filter(({ kind }) => kind === 'spelling').map(suggestionLine);
  const last = query.terms.at(-1)?.words.at(-1) ?? '';
  const isShort = /^[a-z]+$/.test(last) && last.length < SHORTEST_PREFIX;
  const hint = isShort
    ? `A word is matched by its start once it has ${SHORTEST_PREFIX} letters.`
    : 'Nothing that is published here matches, and nothing is close.';
  return [create('p', {}, hint), ...suggestions.map(suggestionLine)];
}

function suggestionLine({ kind, query, count }: Suggestion): HTMLElement {
  const link = create('a', { href: urls.search(query) }, query);
  link.dataset.query = query;
  const wording = kind === 'spelling' ? ['Did you mean ', link, '? '] : ['Search for just ', link, '. '];
  return create('p', {}, ...wording, create('span', { className: 'quiet' }, counted(count, 'result')));
}
