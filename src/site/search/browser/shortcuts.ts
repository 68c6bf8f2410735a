// The part of search that every page loads.
import { urls } from '../../shared/browser/page.js';

export function enableSearchShortcuts(): void {
  document.addEventListener('keydown', (event) => {
    const { key, target, ctrlKey, metaKey, altKey, shiftKey } = event;
    const isTyping =
      target instanceof HTMLElement && (target.isContentEditable || target.matches('input, textarea, select'));
    const isShortcut = ctrlKey || metaKey ? /^k$/i.test(key) && !altKey && !shiftKey : key === '/' && !isTyping;
    const input = isShortcut && document.querySelector<HTMLInputElement>('[role="search"] input[name="q"]');
    if (!input) return;
    event.preventDefault();
    input.focus();
    input.select();
  });
}

/** The referrer holds the query, so a result's link can be its savepoint's plain address. */
export function revealSearchMatch(): void {
  const article = document.querySelector<HTMLElement>('article.savepoint');
  const withoutSlash = (url: string) => url.replace(/\/\?/, '?');
  const searchPage = new URL(`${urls.search()}?`, location.href).href;
  if (!article || !withoutSlash(document.referrer).startsWith(withoutSlash(searchPage))) return;
  import('./reveal.js').then(({ reveal }) => reveal(article, new URL(document.referrer).searchParams.get('q') ?? ''));
}
