// A host may parse with another processor, and hand this plugin only the tree and its text.
import type { Nodes, Root, RootContent } from 'mdast';
import { spanOf } from '../text/positions.js';
import { byStart, mergeOverlapping, overlapsAny, type Span, spanAt } from '../text/spans.js';

/** The host's blocks, with those that touch a tag replaced by the plugin's own reading of the same lines. */
export function withOwnBlocks(foreign: Root, own: Root, tags: Span[]): RootContent[] {
  if (!foreign.children.some(spanOf)) return own.children;
  const spans = [...foreign.children, ...own.children].flatMap((node) => spanOf(node) ?? []).sort(byStart);
  const tagged = mergeOverlapping(spans).filter((stretch) => overlapsAny(tags, stretch));
  const stretchOf = (node: Nodes) => spanAt(tagged, spanOf(node)?.start ?? -1);
  return foreign.children.flatMap((node, index) => {
    const stretch = stretchOf(node);
    if (!stretch) return node;
    const isFirst = foreign.children.findIndex((other) => stretchOf(other) === stretch) === index;
    return isFirst ? own.children.filter((block) => stretchOf(block) === stretch) : [];
  });
}
