import { lineTracker } from './layout.js';
import { indentOf, quoteDepth, quoteWidth } from './margin.js';
import type { Savepoint, SavepointHidden } from './nodes.js';
import type { Locate } from './positions.js';
import { saysUnpublished } from './publish.js';
import { prepareSource, type Source } from './source.js';
import { byStart, matchFrom, spanAt, startOfLine } from './spans.js';
import { toHast } from './to-hast.js';
import type { FoundTag, Scan, Span } from './types.js';

/** A stretch of the text that Markdown must not see, and the node that takes its place. */
export interface Segment extends Span {
  /** True when it has its lines to itself, outside any fence. */
  isBlock: boolean;
  isWithheld: boolean;
  toNode(place: 'block' | 'inline'): Savepoint | SavepointHidden;
}

type Holder = Span & { tags: FoundTag[]; isHidden: boolean };

const REST_OF_LINE = /[^\S\n]*(?:\n|$)/y;

export function isWithheld(tag: FoundTag): boolean {
  return tag.inComment || !tag.record.publish;
}

export function findSegments(text: string, scan: Scan, locate: Locate): Segment[] {
  const source = prepareSource(text);
  const lineOf = lineTracker(source.withComments);
  const marginOf = marginReader(source);

  return findHolders(source, scan).map((holder) => {
    const fence = spanAt(source.fences, holder.start);
    const line = lineOf(holder.start);
    const endsLine = matchFrom(REST_OF_LINE, source.withComments, holder.end) !== null;
    const margin = marginOf(fence?.start ?? line.contentStart);
    const written = ({ start, end }: Span) => withoutMargin(text.slice(start, end), margin);

    const toSavepoint = (tag: FoundTag, place: 'block' | 'inline'): Savepoint => ({
      type: 'savepoint',
      record: tag.record,
      source: written(holder.isHidden ? tag : holder),
      withheld: isWithheld(tag),
      ...(isWithheld(tag) ? { value: '' } : { value: tag.record.headline, data: toHast(tag.record, place) }),
      position: locate(tag),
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
      isWithheld: holder.isHidden || holder.tags.some(isWithheld),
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

/** Measures the margin before a line's content, once for all the tags that share the line or the fence. */
function marginReader({ withComments }: Source): (contentStart: number) => Margin {
  let last = { contentStart: -1, depth: 0, indent: 0 };
  return (contentStart) => {
    if (contentStart !== last.contentStart) {
      const margin = withComments.slice(startOfLine(withComments, contentStart), contentStart).replace(/^\uFEFF/, '');
      last = { contentStart, depth: quoteDepth(margin), indent: margin.replace(/^.*> ?/, '').length };
    }
    return last;
  };
}

/** remark-stringify writes the margins of quotes and lists itself. */
function withoutMargin(text: string, { depth, indent }: Margin): string {
  const [first, ...later] = text.split(/\r\n?|\n/);
  const unquoted = later.map((line) => line.slice(quoteWidth(line, depth)));
  return [first, ...unquoted.map((line) => line.slice(Math.min(indent, indentOf(line))))].join('\n');
}
