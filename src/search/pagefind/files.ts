import { promisify } from 'node:util';
import { gunzipSync, gzip } from 'node:zlib';
import { close, createIndex } from 'pagefind';
import { TrailError } from '../../common/errors.js';

/** A page of HTML, which becomes one record. */
export interface PagefindPage {
  url: string;
  content: string;
  /** The JSON that the record's fragment holds in place of the indexed words. `content` has its digest. */
  stored: Uint8Array;
}

/** Pagefind's ready-made interfaces. The search page has its own, and a host site that merges this index has too. */
const UNUSED = /^pagefind-(?:.*ui|highlight)\./;
/** Hosts limit the number of files. */
const MAX_FRAGMENTS = 1000;
/** What Pagefind puts before the JSON of a fragment. */
const SIGNATURE = 'pagefind_dcd';

/** Pagefind's bundle, or no files for no pages. */
export async function pagefindFiles(
  pages: AsyncIterable<PagefindPage> | PagefindPage[],
): Promise<Map<string, Uint8Array>> {
  const storedByUrl = new Map<string, Uint8Array>();
  const files = await runPagefind(pages, storedByUrl).finally(close);
  const entries = files
    .filter(({ path }) => !UNUSED.test(path))
    .map(async ({ path, content }) => {
      const bytes = path.endsWith('.pf_fragment') ? await withStoredText(content, storedByUrl) : content;
      return [path.replaceAll('\\', '/'), bytes] as const;
    });
  return new Map(await Promise.all(entries));
}

async function runPagefind(pages: AsyncIterable<PagefindPage> | PagefindPage[], storedByUrl: Map<string, Uint8Array>) {
  const { index, errors } = await createIndex({ maxFragments: MAX_FRAGMENTS });
  if (!index) throw failure(errors);
  // No answer is waited for, so that Pagefind works on while this thread writes pages.
  const adding = [];
  for await (const { stored, ...page } of pages) {
    storedByUrl.set(page.url, stored);
    adding.push(index.addHTMLFile(page));
  }
  if (adding.length === 0) return [];
  const [written, added] = await Promise.all([index.getFiles(), Promise.all(adding)]);
  const problems = [...added, written].flatMap((answer) => answer.errors);
  if (problems.length > 0) throw failure(problems);
  return written.files;
}

/** A file holds one fragment, or several by their names. */
function withStoredText(file: Uint8Array, storedByUrl: Map<string, Uint8Array>): Promise<Uint8Array> {
  const json = JSON.parse(gunzipSync(file).toString().slice(SIGNATURE.length));
  const fragments: { url: string }[] = 'url' in json ? [json] : Object.values(json);
  for (const fragment of fragments) {
    Object.assign(fragment, { anchors: [] }, JSON.parse(new TextDecoder().decode(storedByUrl.get(fragment.url))));
  }
  return promisify(gzip)(SIGNATURE + JSON.stringify(json));
}

function failure([first]: string[]): TrailError {
  return new TrailError(`Pagefind could not build the search index: ${first}.`, 'Reinstall the package and try again.');
}
