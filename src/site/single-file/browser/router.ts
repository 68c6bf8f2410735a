// Does a browser's and a host's part in going from page to page.
import { hasModifier } from '../../shared/browser/dom.js';
import { download } from '../../shared/browser/download.js';
import { announce } from '../../shared/browser/page.js';
import { mediaTypeOf, SITE_SCRIPT } from '../format.js';
import { addressIn, currentAddress, pathOf, resolveInSite } from './address.js';
import { showFailure } from './cover.js';
import { currentEntry, type Entry, keepScrollPositions, newEntry, pushEntry, replaceEntry } from './entries.js';
import type { Files } from './files.js';
import { redirectLinks, targetOf } from './links.js';
import { goToAnchor, pageLoader } from './page.js';
import { createVisit, type Visit } from './visit.js';

export async function startRouter(files: Files): Promise<void> {
  const loadPage = pageLoader(files);
  const runScript: (visit: Visit) => void = (await import(/* @vite-ignore */ files.blobUrl(SITE_SCRIPT))).default;
  let leaving = new AbortController();
  /** Undefined while a page is on its way. */
  let shown: Entry | undefined;

  /** Shows the page of the history's current entry. */
  async function load(isReturn: boolean): Promise<void> {
    leaving.abort();
    leaving = new AbortController();
    shown = undefined;
    const { signal } = leaving;
    const [address, entry] = [currentAddress(), currentEntry() ?? newEntry()];
    replaceEntry(entry);
    const page = offerIfFile(address) ? { redirect: addressIn('#/') } : await loadPage(address);
    if (signal.aborted) return;
    if ('redirect' in page) {
      replaceEntry(entry, page.redirect);
      return load(isReturn);
    }

    page.show();
    shown = entry;
    redirectLinks(document.body, signal);
    scrollFor(entry, address);
    runScript(createVisit({ entry, isReturn, signal, files, navigate }));
    const scrolled = scrollY;
    // The script and the fonts both move things.
    await new Promise(requestAnimationFrame);
    await document.fonts.ready;
    if (signal.aborted) return;
    if (entry.scroll !== undefined || (address.hash && scrollY === scrolled)) scrollFor(entry, address);
    if (!document.getElementById('announcer')?.textContent) announce(document.title);
  }

  function navigate(address: URL): void {
    if (offerIfFile(address)) return;
    const here = currentAddress();
    const record = address.href === here.href ? replaceEntry : pushEntry;
    if (shown && address.hash && address.href === new URL(address.hash, here).href) {
      record({ visit: shown.visit, referrer: shown.referrer }, address);
      // A browser sends this for an anchor too.
      dispatchEvent(new PopStateEvent('popstate'));
    } else {
      record(newEntry(here.href), address);
      load(false).catch(showFailure);
    }
  }

  /** A brief, the data or an image is not a page, so it is downloaded. */
  function offerIfFile(address: URL): boolean {
    const path = pathOf(address);
    if (!files.has(path) || path.endsWith('.html')) return false;
    download(path.slice(path.lastIndexOf('/') + 1), mediaTypeOf(path), files.read(path));
    return true;
  }

  // Registered first, so that going to another page removes the old page's listeners before they run.
  addEventListener('popstate', () => {
    const entry = currentEntry();
    if (entry && entry.visit === shown?.visit) scrollFor(entry, currentAddress());
    else load(entry !== null).catch(showFailure);
  });
  addEventListener('click', (event) => {
    const link = event.target instanceof Element && event.target.closest<HTMLElement>('a');
    const address = link && targetOf(link);
    if (!address || event.defaultPrevented || hasModifier(event)) return;
    event.preventDefault();
    navigate(address);
  });
  addEventListener('submit', (event) => {
    const form = event.target;
    if (!(form instanceof HTMLFormElement) || form.method !== 'get' || event.defaultPrevented) return;
    event.preventDefault();
    const query = new URLSearchParams(Array.from(new FormData(form), ([name, value]) => [name, String(value)]));
    const address = resolveInSite(`${form.getAttribute('action') ?? ''}?${query}`);
    if (address) navigate(address);
  });
  keepScrollPositions(() => shown !== undefined);
  // Pagefind's script, which is not bundled with the site's, asks for its index this way too.
  window.fetch = async (url) => responseFor(resolveInSite(String(url)), files);
  await load(currentEntry() !== null);
}

function scrollFor({ scroll }: Entry, address: URL): void {
  if (scroll !== undefined || !goToAnchor(address)) scrollTo({ top: scroll ?? 0, behavior: 'instant' });
}

function responseFor(address: URL | undefined, files: Files): Response {
  const path = address && [pathOf(address), `${pathOf(address)}index.html`].find(files.has);
  return path ? new Response(files.read(path)) : new Response(null, { status: 404 });
}
