import { resultLinks } from './results.js';

// The results arrive after the page has loaded, too late for the browser to put the reader back among them.

interface ScrollPlace {
  scroll: number;
  /** The address of the result that was opened. */
  href: string | undefined;
}

/** Notes the place in the history's entry when a result is opened. A new query drops it. */
export function keepPlace(page: HTMLElement): void {
  page.addEventListener('click', ({ target }) => {
    const row = target instanceof Element && target.closest('a')?.closest('li');
    if (!row) return;
    const place: ScrollPlace = { scroll: scrollY, href: row.querySelector<HTMLAnchorElement>('a.headline')?.href };
    history.replaceState(place, '');
  });
}

export function restorePlace(page: HTMLElement): void {
  const place: ScrollPlace | null = history.state;
  // A reader who has moved on is left where they are.
  if (!place || document.activeElement !== document.body) return;
  const links = resultLinks(page);
  links.find(({ href }) => href === place.href)?.focus({ preventScroll: true });
  scrollTo(0, place.scroll);
}
