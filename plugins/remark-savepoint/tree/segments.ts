import { saysUnpublished } from '../grammar/publish.js';
import type { FoundTag, Scan } from '../grammar/types.js';
import { lineFinder, type PlacedLine } from '../markdown/margins.js';
import type { Source } from '../markdown/source.js';
import { indentOf, quoteWidth } from '../text/lines.js';
import type { Locate } from '../text/positions.js';
import type { Span } from '../text/spans.js';
import { byStart, matchFrom, spanAt } from '../text/spans.js';
import type { Savepoint, SavepointHidden } from './nodes.js';
import { toHast } from './to-hast.js';

/** A stretch of the text that Markdown must not see, and the node that takes its place. */
export interface Segment extends Span {
  /** True when it has its lines to itself, outside any fence. */
  isBlock: boolean;
  isWithheld: boolean;
  toNode(place: 'block' | 'inline'): Savepoint | SavepointHidden;
}

type Holder = Span & { tags: FoundTag[]; isHidden: boolean };

const REST_OF_LINE = /[^\S\n]*(?:\n|$)/y;

export function findSegments(text: string, source: Source, scan: Scan, locate: Locate): Segment[] {
  const lineOf = lineFinder(source.withComments, source.leaves);
  const fenceLineOf = lineFinder(source.withComments, source.leaves);

  return findHolders(source, scan).map((holder) => {
    const fence = spanAt(source.fences, holder.start);
    const line = lineOf(holder.start);
    const endsLine = matchFrom(REST_OF_LINE, source.withComments, holder.end) !== null;
    const margin = marginOf(source, fence ? fenceLineOf(fence.start) : line);
    const written = ({ start, end }: Span) => withoutMargin(text.slice(start, end), margin);

    const toSavepoint = (tag: FoundTag, place: 'block' | 'inline'): Savepoint => ({
      type: 'savepoint',
      record: tag.record,
      writtenHeadline: tag.writtenHeadline,
      source: written(holder.isHidden ? tag : holder),
      withheld: tag.withheld,
      ...(tag.withheld ? { value: '' } : { value: tag.record.headline, data: toHast(tag.record, place) }),
      position: locate(tag),
      outer: tag.outer,
    });
    const toNode: Segment['toNode'] = (place) => {
      const [tag] = holder.tags;
      if (tag && !holder.isHidden) return toSavepoint(tag, place);
      const toHtml = (span: Span) => ({ type: 'html' as const, value: written(span), position: locate(span) });
      const children = holder.tags.flatMap((inner, index) => [
        toHtml({ start: holder.tags[index - 1]?.end ?? holder.start, end: inner.start }),
        toSavepoint(inner, place),
      ]);
      children.push(toHtml({ start: holder.tags.at(-1)?.end ?? holder.start, end: holder.end }));
      return { type: 'savepointHidden', value: '', children, position: locate(holder) };
    };
    const isBlock = !fence && holder.start <= line.contentStart && endsLine;
    return {
      start: holder.start,
      end: holder.end,
      isBlock,
      isWithheld: holder.isHidden || holder.tags.some((tag) => tag.withheld),
      toNode,
    };
  });
}

function findHolders(source: Source, { tags, skipped }: Scan): Holder[] {
  const holders: Holder[] = [];
  for (const tag of tags) {
    const comment = tag.inComment ? spanAt(source.comments, tag.start) : undefined;
    const { start, end } = comment ?? (spanAt(source.fences, tag.start) ? tag : tag.outer);
    const last = holders.at(-1);
    if (last?.start === start) last.tags.push(tag);
    else holders.push({ start, end, tags: [tag], isHidden: tag.inComment });
  }
  const refused = skipped
    .filter(
      ({ rule, start, end }) => rule === 'tag-too-large' && saysUnpublished(source.withComments.slice(start, end)),
    )
    .map(({ start, end }) => ({ start, end, tags: [], isHidden: true }));

  let end = 0;
  return [...holders, ...refused].sort(byStart).filter((holder) => {
    const isFree = holder.start >= end;
    if (isFree) end = holder.end;
    return isFree;
  });
}

interface Margin {
  depth: number;
  indent: number;
}

function marginOf({ withComments }: Source, { start, contentStart, quoteDepth }: PlacedLine): Margin {
  const margin = withComments.slice(start, contentStart).replace(/^\uFEFF/, '');
  return { depth: quoteDepth, indent: margin.replace(/^.*> ?/, '').length };
}

/** remark-stringify writes the margins of quotes and lists itself. */
function withoutMargin(text: string, { depth, indent }: Margin): string {
  const [first, ...later] = text.split(/\r\n?|\n/);
  const unquoted = later.map((line) => line.slice(quoteWidth(line, depth)));
  return [first, ...unquoted.map((line) => line.slice(Math.min(indent, indentOf(line))))].join('\n');
}
