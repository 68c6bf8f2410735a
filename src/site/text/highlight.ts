import type { ElementContent } from 'hast';
import { common, createLowlight } from 'lowlight';
import { text } from './elements.js';

/** Colours add little to a file that was pasted whole, and take long. */
const MAX_LENGTH = 20_000;

const lowlight = createLowlight(common);

/** A language is never guessed. */
export function highlighted(code: string, language: string): ElementContent[] {
  if (code.length > MAX_LENGTH || !lowlight.registered(language)) return [text(code)];
  return lowlight.highlight(language, code).children as ElementContent[];
}
