import { scanSource } from './grammar/scan.js';
import type { Scan } from './grammar/types.js';
import { findHeadings, type Heading } from './markdown/headings.js';
import { findOutlinerMarks, type OutlinerMark } from './markdown/outliner.js';
import type { Source } from './markdown/source.js';
import { mayHoldSavepoint, SAVEPOINTS_FOLDER } from './text/patterns.js';
import type { Span } from './text/spans.js';

/** All that the plugin finds in a text, as plain data. Each list is in order, and holds what is withheld too. */
export interface ParsedDocument extends Scan, Pick<Source, 'fences' | 'inlineCode' | 'frontMatter'> {
  comments: Span[];
  headings: Heading[];
  outlinerMarks: OutlinerMark[];
}

export function documentOf(source: Source, path: string): ParsedDocument {
  const { fences, inlineCode, frontMatter } = source;
  const inSavepointsFolder = SAVEPOINTS_FOLDER.test(path);
  return {
    fences,
    inlineCode,
    frontMatter,
    comments: source.comments.map(({ start, end }) => ({ start, end })),
    headings: findHeadings(source),
    outlinerMarks: findOutlinerMarks(source),
    ...(mayHoldSavepoint(source.withComments) ? scanSource(source, inSavepointsFolder) : { tags: [], skipped: [] }),
  };
}
