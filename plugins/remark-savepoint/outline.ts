// The entry point for code that needs the parts of a text around its tags.
import { mayHoldComment } from './markdown/comments.js';
import { dialectOf } from './markdown/dialect.js';
import { findHeadings, type Heading } from './markdown/headings.js';
import { findOutlinerMarks, type OutlinerMark } from './markdown/outliner.js';
import { prepareSource, type Source } from './markdown/source.js';

export { findFrontMatter } from './markdown/front-matter.js';
export type { Heading };

/** Each list is in order. */
export interface Outline extends Pick<Source, 'fences' | 'inlineCode' | 'comments'> {
  headings: Heading[];
  outlinerMarks: OutlinerMark[];
}

/** The comments alone. Most messages have none, and are not parsed. */
export function commentsIn(text: string, path = ''): Outline['comments'] {
  const dialect = dialectOf(path);
  return mayHoldComment(text, dialect) ? prepareSource(text, dialect).comments : [];
}

/** @param path Its ending says which dialect the text is written in. */
export function outlineOf(text: string, path = ''): Outline {
  const dialect = dialectOf(path);
  const source = prepareSource(text, dialect);
  const { fences, inlineCode, comments } = source;
  return {
    fences,
    inlineCode,
    comments,
    headings: findHeadings(source, dialect),
    outlinerMarks: findOutlinerMarks(source),
  };
}
