import { close, createIndex } from 'pagefind';
import { TrailError } from '../../common/errors.js';

/** A page of HTML, which becomes one record. */
export interface PagefindPage {
  url: string;
  content: string;
}

/** Pagefind's ready-made interfaces. The search page has its own, and a host site that merges this index has too. */
const UNUSED = /^pagefind-(?:.*ui|highlight)\./;
/** Hosts limit the number of files. */
const MOST_FRAGMENTS = 500;

/** Pagefind's bundle, or no files for no pages. */
export async function pagefindFiles(
  pages: AsyncIterable<PagefindPage> | PagefindPage[],
): Promise<Map<string, Uint8Array>> {
  try {
    const { index, errors } = await createIndex({ maxFragments: MOST_FRAGMENTS });
    if (!index) throw failure(errors);
    // No answer is waited for, so that Pagefind works on while this thread writes pages.
    const adding = [];
    for await (const page of pages) adding.push(index.addHTMLFile(page));
    if (adding.length === 0) return new Map();
    const [written, added] = await Promise.all([index.getFiles(), Promise.all(adding)]);
    const problems = [...added, written].flatMap((answer) => answer.errors);
    if (problems.length > 0) throw failure(problems);
    const needed = written.files.filter(({ path }) => !UNUSED.test(path));
    return new Map(needed.map(({ path, content }) => [path.replaceAll('\\', '/'), content]));
  } finally {
    await close();
  }
}

function failure([first]: string[]): TrailError {
  return new TrailError(`Pagefind could not build the search index: ${first}.`, 'Reinstall the package and try again.');
}
