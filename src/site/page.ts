// What a file in a `pages` folder exports and is handed. Its default export is an Astro component, or for a data
// file a function that gives a Response. A route with more than one page also exports `pagesOf(site)`.
import type { AstroComponentFactory } from 'astro/runtime/server/index.js';
import type { Shell, Site } from './site.js';

export interface PageProps<View = undefined> {
  site: Site;
  view: View;
}

/** For a page that exports `showsOnlyItsView`. Its view must be plain data. */
export interface ViewProps<View> {
  site: Shell;
  view: View;
}

export interface Page<View = unknown> {
  /** What fills in its route's pattern. */
  params: Record<string, string | undefined>;
  /** Called only when the page is wanted, and then once. */
  view(): View;
}

export interface PageModule {
  default: AstroComponentFactory | DataFile;
  pagesOf?(site: Site): Page[] | Promise<Page[]>;
  /** A rebuild keeps such a page for as long as its view and the shell stay the same. */
  showsOnlyItsView?: boolean;
}

export type DataFile = (props: PageProps<unknown>) => Response | Promise<Response>;

export const ONLY_PAGE: Page = { params: {}, view: () => undefined };
