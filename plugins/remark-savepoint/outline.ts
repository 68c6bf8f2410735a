// The entry point for code that needs the parts of a text around its tags.
import { prepareSource } from './source.js';

export { findFrontMatter } from './front-matter.js';

/** The code fences and comments of a text, each list in order. */
export function outlineOf(text: string) {
  const { fences, comments } = prepareSource(text);
  return { fences, comments };
}
