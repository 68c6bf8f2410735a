import { byStart, overlapsAny, type Span } from '../../plugins/remark-savepoint/syntax.js';
import type { ParsedText } from './parse-text.js';

interface Unseen extends Span {
  /** The words that stand in its place. */
  shown?: string;
}

/** What its author does not see as part of a text: comments, and an outliner's bookkeeping. */
export function unseenSpans({ comments, outlinerMarks, tags, frontMatter }: ParsedText): Unseen[] {
  const marks = outlinerMarks
    .filter((mark) => !overlapsAny(tags, mark) && mark.start >= (frontMatter?.end ?? 0))
    .map(({ start, end, isReference }) => ({ start, end, ...(isReference && { shown: '[Block left out]' }) }));
  return [...comments, ...marks];
}

/** A text without some spans, which may overlap. */
export function without(text: string, spans: Unseen[]): string {
  let [kept, at] = ['', 0];
  for (const { start, end, shown = '' } of spans.toSorted(byStart)) {
    if (start >= at) kept += text.slice(at, start) + shown;
    at = Math.max(at, end);
  }
  return kept + text.slice(at);
}
