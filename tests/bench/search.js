// Measures the search page on a site built from the generated archive.

const FIRST_QUERY = 'harbour';
/** Rare and common words, a prefix, phrases, exclusion, filters and a misspelling. None repeats a word. */
const LATER_QUERIES = [
  'lantern',
  'cache',
  'compass journal',
  'repaint',
  'budgetledger',
  'snap',
  '"nightly backup"',
  '"of the" valley',
  'publishing -draft',
  'project:amber-api',
  'invoice after:2025-03',
  'gateway status:standing',
  'kitchn',
  'stale replica cluster',
  'footnote',
];

/**
 * `firstQueryBytes` is all that an open, empty search page fetches to show its first results, as sent by the server.
 * A query's time runs from the keystroke to the frame that shows its answer.
 */
export async function measureSearch(page, siteUrl) {
  await page.goto(new URL('search/', siteUrl).href, { waitUntil: 'networkidle' });
  const sizes = [];
  const count = (request) => sizes.push(request.sizes());
  page.on('request', count);
  await ask(page, FIRST_QUERY);
  page.off('request', count);
  const firstQueryBytes = (await Promise.all(sizes)).reduce(
    (sum, { responseBodySize, responseHeadersSize }) => sum + responseBodySize + responseHeadersSize,
    0,
  );

  const times = [];
  for (const query of LATER_QUERIES) times.push(await ask(page, query));
  return { firstQueryBytes, medianQueryMs: times.sort((a, b) => a - b)[Math.floor(times.length / 2)] };
}

export function ask(page, query, answeredAttribute = 'data-answered') {
  return page.evaluate(
    async ([text, attribute]) => {
      const search = document.querySelector('[data-search]');
      const input = search.querySelector('input');
      const answered = new Promise((resolve) => {
        new MutationObserver(resolve).observe(search, { attributeFilter: [attribute] });
      });
      const start = performance.now();
      input.value = text;
      input.dispatchEvent(new Event('input'));
      await answered;
      if (search.dataset.state === 'failed') throw new Error(search.querySelector('.problem').textContent);
      await new Promise(requestAnimationFrame);
      return performance.now() - start;
    },
    [query, answeredAttribute],
  );
}
