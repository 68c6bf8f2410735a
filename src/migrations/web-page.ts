import { PageWriter } from '../formats/shared/html-writer.js';

const renamed = (name: string) => name.replace(/^(?:math|mjx-container|private)$/, 'span-$&');

/** Gives a page's text as the first release read it, by hiding its formulas, pictures and private elements. */
export class FirstReleasePageWriter extends PageWriter {
  override open(name: string, attributes: Map<string, string>): void {
    const plain = new Map(attributes).set('alt', '');
    plain.set('class', plain.get('class')?.replace(/katex|mwe-math-element/g, 'x') ?? '').delete('data-math');
    super.open(renamed(name), plain);
  }

  override close(name: string): void {
    super.close(renamed(name));
  }
}
