import type { Source } from '../markdown/source.js';
import { type Span, spanAt } from '../text/spans.js';

/** The tag together with its fence or backticks, when those hold nothing else. */
export function outerSpan(source: Source, tag: Span): Span {
  const around = spanAt(source.fences, tag.start) ?? spanAt(source.inlineCode, tag.start);
  if (!around || around.end < tag.end) return tag;
  const content = spanAt(source.fences, tag.start)?.content ?? around;
  const isPadding = (start: number, end: number) => !/[^\s>`]/.test(source.withComments.slice(start, end));
  const isAlone = content.start <= tag.start && isPadding(tag.end, content.end) && isPadding(content.start, tag.start);
  return isAlone ? { start: around.start, end: around.end } : tag;
}
