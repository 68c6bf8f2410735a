import { hasModifier } from '../../shared/browser/dom.js';
import { resultLinks } from './results.js';

/** Arrows move the focus between the box and the results' links, where Enter then opens one. */
export function enableArrowKeys(page: HTMLElement, input: HTMLInputElement): void {
  document.addEventListener('keydown', (event) => {
    const { key, target, isComposing } = event;
    if (isComposing || hasModifier(event) || !(target instanceof Element)) return;
    const more = page.querySelectorAll<HTMLElement>('[data-part="more"]:not([hidden])');
    const links = resultLinks(page);
    const stops = [input, ...links, ...(links.length > 0 ? more : [])];
    // A page that has just opened has its focus nowhere, which counts as the box.
    const isAtTop = target === document.body || target.matches('[data-part="count"]');
    const current = isAtTop ? 0 : stops.findIndex((stop) => (stop.closest('li') ?? stop).contains(target));
    if (current < 0) return;

    const next = {
      ArrowDown: stops[current + 1],
      ArrowUp: stops[current - 1],
      Escape: current > 0 ? input : undefined,
    }[key];
    if (!next) return;
    event.preventDefault();
    next.focus();
  });
}
