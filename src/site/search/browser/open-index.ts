import { errorMessage } from '../../../common/errors.js';
import { SEARCH_FOLDER } from '../../../search/index-format.js';
import { openSiteIndex, type SiteIndex } from '../../../search/site-index.js';
import { fetchOrFail } from '../../shared/browser/fetch.js';
import { urls } from '../../shared/browser/page.js';

const TIME_LIMIT_SECONDS = 15;

let opened: Promise<SiteIndex> | undefined;

/** Runs a task on the site's index. A failure's message says why and what to do, and is fit to show. */
export async function withIndex<Result>(task: (index: SiteIndex) => Promise<Result>): Promise<Result> {
  let timer: number | undefined;
  const timeLimit = new Promise<never>((_, reject) => {
    const error = new Error(`It gave no answer in ${TIME_LIMIT_SECONDS} seconds.`);
    timer = window.setTimeout(reject, TIME_LIMIT_SECONDS * 1000, error);
  });
  try {
    opened ??= openSiteIndex(urls.file(`${SEARCH_FOLDER}/`), fetchOrFail);
    return await Promise.race([opened.then(task), timeLimit]);
  } catch (cause) {
    // The next query starts afresh, and does not wait for a request that may never end.
    opened = undefined;
    throw new Error(`The search index could not be loaded. ${explain(cause)}`, { cause });
  } finally {
    clearTimeout(timer);
  }
}

function explain(cause: unknown): string {
  if (typeof WebAssembly === 'undefined' || typeof DecompressionStream === 'undefined') {
    return 'This browser is too old for it, or has WebAssembly turned off. Try another one.';
  }
  const reason = errorMessage(cause).replace(/\s+/g, ' ').replace(/\.?$/, '.');
  return (
    `${reason} Check your connection and reload the page. If this is your site, upload its ${SEARCH_FOLDER} folder ` +
    "too, and allow 'wasm-unsafe-eval' in any content security policy that your host adds."
  );
}
