import type { Closenesses } from '../../../search/closest/fuse.js';
import type { MeaningFiles } from '../../../search/index-format.js';
import { find, hasModifier } from '../../shared/browser/dom.js';
import { fetchAnswer } from './answer.js';
import { enableArrowKeys } from './keys.js';
import { withIndex } from './open-index.js';
import { keepPlace, restorePlace } from './place.js';
import { resultLinks } from './results.js';
import { PAGE_SIZE, readState, type SearchState, toSort, writeState } from './state.js';
import { createView } from './view.js';

export function start(page: HTMLElement): void {
  const input = find<HTMLInputElement>('input[type="search"]', page);
  const sorter = find<HTMLSelectElement>('select', page);
  const view = createView(page);
  let state = readState();
  let isMeaningOffered = false;
  let closenesses: Closenesses | undefined;

  /** Resolves to false when a newer state came first, and this one was never shown. */
  async function show(wanted: SearchState): Promise<boolean> {
    if (wanted.q.trim() === '') {
      view.showIdle();
      return true;
    }
    view.showBusy(wanted.q);
    const outcome = await withIndex((index) => fetchAnswer(wanted, index)).catch((error: Error) => error);
    if (wanted !== state) return false;
    if (outcome instanceof Error) view.showFailure(wanted.q, outcome.message);
    else {
      view.showAnswer(outcome);
      if (outcome.meaning) addMeaning(wanted, outcome.meaning);
    }
    return true;
  }

  /** The words' answer is already on show, so it never waits for the model. */
  async function addMeaning(wanted: SearchState, files: MeaningFiles): Promise<void> {
    if (!isMeaningOffered) {
      isMeaningOffered = true;
      (await import('./meaning.js')).offerMeaning(page, files, (compare) => {
        closenesses = compare;
        show(state);
      });
    }
    const compare = closenesses;
    const fused = compare && (await withIndex((index) => fetchAnswer(wanted, index, compare)).catch(() => undefined));
    if (!fused || wanted !== state || compare !== closenesses) return;
    view.showAnswer(fused);
    page.dataset.answeredByMeaning = wanted.q;
    restorePlace(page);
  }

  function go(change: Partial<SearchState>, isStep = false): Promise<boolean> {
    state = { ...state, show: PAGE_SIZE, ...change };
    if (input.value !== state.q) input.value = state.q;
    sorter.value = state.sort;
    writeState(state, isStep);
    return show(state);
  }

  input.addEventListener('input', () => go({ q: input.value }));
  find('form', page).addEventListener('submit', async (event) => {
    event.preventDefault();
    if (await go({ q: input.value })) resultLinks(page)[0]?.focus();
  });
  sorter.addEventListener('change', () => go({ sort: toSort(sorter.value) }, true));
  find('[data-part="more"]', page).addEventListener('click', async () => {
    const shown = resultLinks(page).length;
    if (await go({ show: shown + 2 * PAGE_SIZE })) resultLinks(page)[shown]?.focus();
  });
  page.addEventListener('click', async (event) => {
    const chosen = event.target instanceof Element && event.target.closest<HTMLElement>('[data-query]');
    if (!chosen || hasModifier(event)) return;
    event.preventDefault();
    const count = find('[data-part="count"]', page);
    // On a narrow screen the facets follow the results, which would change out of sight.
    const leadsBack = chosen.closest('.facets') && find('.to-facets', page).offsetParent;
    if (!(await go({ q: chosen.dataset.query ?? '' }, true))) return;
    if (leadsBack) {
      count.focus({ preventScroll: true });
      input.scrollIntoView();
    } else if (document.activeElement === document.body) input.focus({ preventScroll: true });
  });
  window.addEventListener('popstate', async () => {
    // Following a link within the page fires this too.
    if (JSON.stringify(readState()) !== JSON.stringify(state) && (await go(readState()))) restorePlace(page);
  });
  enableArrowKeys(page, input);
  keepPlace(page);

  find('[data-part="unstarted"]', page).remove();
  if (!state.q) input.focus();
  // The reader may have begun to type before this script arrived.
  go(state.q ? state : { q: input.value }).then((isShown) => isShown && restorePlace(page));
}
