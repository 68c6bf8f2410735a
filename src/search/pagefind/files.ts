import { close, createIndex } from 'pagefind';
import { TrailError } from '../../common/errors.js';

/** Pagefind's ready-made interfaces. The search page has its own, and a host site that merges this index has too. */
const UNUSED = /^pagefind-(?:.*ui|highlight)\./;
/** Hosts limit the number of files. */
const MOST_FRAGMENTS = 500;
/** Pagefind reads these pages while the next is being written. More would only wait in memory. */
const MOST_PENDING = 16;

/**
 * Has Pagefind index some pages of HTML, one record each.
 * @param makeOwn Makes the files that go beside Pagefind's. It runs after the last page, while Pagefind makes its own.
 */
export async function pagefindFiles(
  pages: Iterable<{ url: string; content: string }>,
  makeOwn: () => Promise<Map<string, Uint8Array>>,
): Promise<Map<string, Uint8Array>> {
  try {
    const { index, errors } = await createIndex({ maxFragments: MOST_FRAGMENTS });
    if (!index) throw failure(errors);
    const pending: ReturnType<typeof index.addHTMLFile>[] = [];
    for (const page of pages) {
      pending.push(index.addHTMLFile(page));
      if (pending.length >= MOST_PENDING) await pending.shift()?.then(checked);
    }
    for (const added of await Promise.all(pending)) checked(added);
    const [{ files }, own] = await Promise.all([index.getFiles().then(checked), makeOwn()]);
    const needed = files.filter(({ path }) => !UNUSED.test(path));
    return new Map([...needed.map(({ path, content }) => [path.replaceAll('\\', '/'), content] as const), ...own]);
  } finally {
    await close();
  }
}

function checked<Answer extends { errors: string[] }>(answer: Answer): Answer {
  if (answer.errors.length > 0) throw failure(answer.errors);
  return answer;
}

function failure([first]: string[]): TrailError {
  return new TrailError(`Pagefind could not build the search index: ${first}.`, 'Reinstall the package and try again.');
}
