import { SEARCH_FOLDER } from '../../../search/index-format.js';
import { remembered } from '../../../search/remember.js';
import { openSiteIndex, type SiteIndex } from '../../../search/site-index.js';
import { urls } from '../../shared/browser/page.js';

const open = remembered(openSiteIndex);

/** Runs a task on the site's index. A failure's message says why and what to do, and is fit to show. */
export async function withIndex<Result>(task: (index: SiteIndex) => Promise<Result>): Promise<Result> {
  try {
    return await task(await open(urls.file(`${SEARCH_FOLDER}/`)));
  } catch (cause) {
    throw new Error(`The search index could not be loaded. ${explain(cause)}`, { cause });
  }
}

function explain(cause: unknown): string {
  if (typeof WebAssembly === 'undefined' || typeof DecompressionStream === 'undefined') {
    return 'This browser is too old for it, or has WebAssembly turned off. Try another one.';
  }
  const reason = (cause instanceof Error ? cause.message : String(cause)).replace(/\s+/g, ' ').replace(/\.?$/, '.');
  return (
    `${reason} Check your connection and reload the page. If this is your site, upload its ${SEARCH_FOLDER} folder ` +
    "too, and allow 'wasm-unsafe-eval' in any content security policy that your host adds."
  );
}
