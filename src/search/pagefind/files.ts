import { close, createIndex } from 'pagefind';
import { TrailError } from '../../common/errors.js';

/** Pagefind's ready-made interfaces. The search page has its own, and a host site that merges this index has too. */
const UNUSED = /^pagefind-(?:.*ui|highlight)\./;
/** Hosts limit the number of files. */
const MOST_FRAGMENTS = 500;

/** Has Pagefind index some pages of HTML, one record each. */
export async function pagefindFiles(pages: { url: string; content: string }[]): Promise<Map<string, Uint8Array>> {
  try {
    const { index, errors } = await createIndex({ maxFragments: MOST_FRAGMENTS });
    if (!index) throw failure(errors);
    // All are sent at once, so that Pagefind works on while this thread writes pages.
    const added = await Promise.all(pages.map((page) => index.addHTMLFile(page)));
    const written = await index.getFiles();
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
