// The entry point for code that needs the parts of a text around its tags.
import { prepareSource, type Source } from './markdown/source.js';

export { findFrontMatter } from './markdown/front-matter.js';

/** The code fences and comments of a text, each list in order. */
export function outlineOf(text: string): Pick<Source, 'fences' | 'comments'> {
  const { fences, comments } = prepareSource(text);
  return { fences, comments };
}
