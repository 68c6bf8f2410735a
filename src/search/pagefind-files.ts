import { close, createIndex } from 'pagefind';
import { TrailError } from '../common/errors.js';
import { LANGUAGE } from './index-format.js';

/** Not its stock interface or its worker, and not its fragments, which would hold only encoded words. */
const NEEDED = /^(?:pagefind\.js|pagefind-entry\.json|wasm\.unknown\.pagefind|.*\.pf_meta|.*\.pf_index)$/;

/** Has Pagefind index some texts, one record each, which sorting by `order` gives back in turn. */
export async function pagefindFiles(texts: string[]): Promise<Map<string, Uint8Array>> {
  try {
    const { index, errors } = await createIndex({ maxFragments: 1 });
    if (!index) throw failure(errors);
    // All are sent at once, so that Pagefind works on while this thread writes pages.
    const added = await Promise.all(
      texts.map((content, number) => {
        const order = String(number);
        return index.addCustomRecord({ url: order, content, language: LANGUAGE, sort: { order } });
      }),
    );
    const written = await index.getFiles();
    const problems = [...added, written].flatMap((answer) => answer.errors);
    if (problems.length > 0) throw failure(problems);
    const needed = written.files.filter(({ path }) => NEEDED.test(path));
    return new Map(needed.map(({ path, content }) => [path.replaceAll('\\', '/'), content]));
  } finally {
    await close();
  }
}

function failure([first]: string[]): TrailError {
  return new TrailError(`Pagefind could not build the search index: ${first}.`, 'Reinstall the package and try again.');
}
