// All of the search page's state is in its address, so a link, a reload and the Back button each bring it back.

import { attempt } from '../../../common/errors.js';
import { SORTS, type Sort } from '../../../search/exact.js';

export const PAGE_SIZE = 10;

export interface SearchState {
  q: string;
  sort: Sort;
  /** How many results are on the page. */
  show: number;
}

export function readState(): SearchState {
  const parameters = new URLSearchParams(location.search);
  return {
    q: parameters.get('q') ?? '',
    sort: toSort(parameters.get('sort')),
    show: Math.max(PAGE_SIZE, Math.floor(Number(parameters.get('show'))) || 0),
  };
}

export function toSort(value: string | null): Sort {
  return SORTS.find((sort) => sort === value) ?? 'best';
}

function addressOf({ q, sort, show }: SearchState): string {
  const parameters = new URLSearchParams();
  if (q) parameters.set('q', q);
  if (sort !== 'best') parameters.set('sort', sort);
  if (show > PAGE_SIZE) parameters.set('show', String(show));
  return `${location.pathname}?${parameters}`.replace(/\?$/, '');
}

/** A `step` is one that Back undoes. Typing is not. */
export function writeState(state: SearchState, isStep: boolean): void {
  const address = addressOf(state);
  if (address === location.pathname + location.search) return;
  // Safari refuses after 100 changes in quick succession. The next one catches up.
  attempt(() => history[isStep ? 'pushState' : 'replaceState'](null, '', address));
}
