// The one script of every page. A feature's code is fetched only where its element is.
// Having dynamic imports also keeps Astro from inlining it, which the content security policy would block.
import { enableCopyButtons } from './copy.js';
import { enableSearchShortcuts, revealSearchMatch } from './search/shortcuts.js';

const FEATURES: Record<string, () => Promise<{ start(element: HTMLElement): unknown }>> = {
  '[data-live]': () => import('./live.js'),
  '[data-missed-id]': () => import('./missed-id.js'),
  '[data-chart]': () => import('./chart/start.js'),
  '[data-search]': () => import('./search/page.js'),
  '[data-reader]': () => import('./reader/page.js'),
  '[data-saved-page]': () => import('./saved/page.js'),
  '[data-save-point]': () => import('./saved/button.js'),
  '[data-copy-brief]': () => import('./resume.js'),
};

enableCopyButtons();
enableSearchShortcuts();
revealSearchMatch();
for (const [selector, load] of Object.entries(FEATURES)) {
  for (const element of document.querySelectorAll<HTMLElement>(selector)) load().then(({ start }) => start(element));
}
