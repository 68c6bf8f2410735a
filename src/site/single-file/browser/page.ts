// Puts one of the site's pages in place of what the document shows.

import { decoded } from '../../../common/address.js';
import { memoize } from '../../../common/memoize.js';
import { addressIn, pathOf, resolveInSite } from './address.js';
import type { Files } from './files.js';

/** The loader runs the script and applies the styles, under the file's own policy, and has nothing to preload. */
const REPLACED = 'script, noscript, link:not([rel="icon"]), meta[http-equiv]';

export type LoadedPage = { redirect: URL } | { show(): void };

export function pageLoader(files: Files): (address: URL) => Promise<LoadedPage> {
  const styleSheet = memoize(async (path: string) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(await files.read(path).text());
    return sheet;
  });

  return async (address) => {
    const path = pathOf(address);
    if (files.has(`${path}/index.html`))
      return { redirect: Object.assign(new URL(address), { pathname: `${address.pathname}/` }) };
    const html = await files.read(files.has(`${path}index.html`) ? `${path}index.html` : '404.html').text();
    const page = new DOMParser().parseFromString(html, 'text/html');
    const refresh = page.querySelector<HTMLMetaElement>('meta[http-equiv="refresh"]');
    if (refresh) return { redirect: addressIn(refresh.content.replace('0;url=', '#')) };

    const sheets = await Promise.all(
      filesIn(page, 'link[rel="stylesheet"]', 'href').map(({ path }) => styleSheet(path)),
    );
    for (const { element, attribute, path } of [
      ...filesIn(page, 'img', 'src'),
      ...filesIn(page, 'link[rel="icon"]', 'href'),
    ]) {
      element.setAttribute(attribute, files.blobUrl(path));
    }
    for (const element of page.querySelectorAll(REPLACED)) element.remove();
    // Chromium gives all files on a disk the same storage.
    page.documentElement.dataset.storageScope = location.pathname.replace(/\/index\.html$/, '/');

    return {
      show() {
        document.documentElement.replaceWith(page.documentElement);
        document.adoptedStyleSheets = sheets;
      },
    };
  };
}

function filesIn(page: Document, selector: string, attribute: string) {
  return [...page.querySelectorAll(selector)].flatMap((element) => {
    const address = resolveInSite(element.getAttribute(attribute) ?? '');
    return address ? { element, attribute, path: pathOf(address) } : [];
  });
}

/** Does what a browser does for an address's anchor, and says whether the page has it. */
export function goToAnchor({ hash }: URL): boolean {
  const target = document.getElementById(decoded(hash.slice(1)));
  if (!target) return false;
  for (let fold = target.closest('details'); fold; fold = fold.parentElement?.closest('details') ?? null) {
    fold.open ||= !fold.querySelector('summary')?.contains(target);
  }
  target.scrollIntoView();
  // Tab goes on from here, though the target need not be able to keep the focus.
  const takesFocus = target.tabIndex >= 0 || target.hasAttribute('tabindex');
  if (!takesFocus) target.tabIndex = -1;
  target.focus({ preventScroll: true });
  if (!takesFocus) target.removeAttribute('tabindex');
  return true;
}
