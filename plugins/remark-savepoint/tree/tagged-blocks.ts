import type { Source } from '../markdown/source.js';
import { MAX_WINDOW } from '../markdown/windows.js';
import { type Span, spanAt } from '../text/spans.js';

/** The block around each segment, joined where they meet. Of a very long fence, only the tag's own paragraph counts. */
export function taggedBlocks({ fences, leaves }: Source, segments: Span[]): Span[] {
  const blocks: Span[] = [];
  for (const segment of segments) {
    const fence = spanAt(fences, segment.start);
    const block = (fence && fence.end - fence.start <= MAX_WINDOW ? fence : spanAt(leaves, segment.start)) ?? segment;
    const end = Math.max(block.end, segment.end);
    const last = blocks.at(-1);
    if (last && segment.start < last.end) last.end = Math.max(last.end, segment.end);
    else blocks.push({ start: Math.max(block.start, last?.end ?? 0), end });
  }
  return blocks;
}
