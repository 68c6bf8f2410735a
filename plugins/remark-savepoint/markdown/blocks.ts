// Asks remark where the fences, quotes, lists and inline code are. It is slow on long texts, so it gets one window of
// whole blocks at a time, and only the windows that can bear on a tag.
import type { Nodes } from 'mdast';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { quoteWidth } from '../text/lines.js';
import { COMMENT_OPENER, MAY_HOLD_TAG, OPENER, PRIVATE_ELEMENT } from '../text/patterns.js';
import { endOfLine, type Span, startOfLine } from '../text/spans.js';
import { windowsOf } from './windows.js';

export interface Fence extends Span {
  /** What lies between the markers. It ends where the fence does when that never closes. */
  content: Span;
  info: string;
}

/** A paragraph, heading or other block that holds no blocks. It starts after its quote and list marks. */
export interface Leaf extends Span {
  quoteDepth: number;
}

/** Each list is in order. The leaves and inline code of a fence are those that its content would have as Markdown. */
export interface Blocks {
  fences: Fence[];
  leaves: Leaf[];
  inlineCode: Span[];
}

interface PlacedNode extends Leaf {
  node: Nodes;
  isTopLevel: boolean;
}

/** A fence or comment that runs past its window. The next window is parsed behind a copy of its opening. */
interface OpenBlock {
  opening: string;
  fence: Fence | undefined;
  isTopLevel: boolean;
}

// Pasted chats indent at will, so an indent makes no code. The rest only spare work.
const UNUSED = ['codeIndented', 'attention', 'autolink', 'definition', 'labelStartImage', 'labelStartLink', 'labelEnd'];
const remark = unified()
  .use(remarkParse)
  .data('micromarkExtensions', [{ disable: { null: UNUSED } }])
  .freeze();

const NEEDS_PLACING = new RegExp(
  `${MAY_HOLD_TAG.source}|${COMMENT_OPENER}|${PRIVATE_ELEMENT}|\\(\\([\\da-f]{8}-|\\{\\{embed|@@comment|%%|\\{[%>]|#\\+|#\\W{0,2}private|\\|\\|\\||revision\\W{0,3}:`,
  'i',
);
const OPENS_OR_CLOSES = /```|~~~|-->/;
const NESTS_OR_QUOTES = /`|^\s*(?:[-*+•>]|&gt;|\d+[.)])/m;
const FENCE_MARKER = /^(?:`+|~+)/;
const TAG_START = new RegExp(OPENER, 'i');

export function findBlocks(text: string): Blocks {
  const blocks: Blocks = { fences: [], leaves: [], inlineCode: [] };
  if (!NEEDS_PLACING.test(text) && !OPENS_OR_CLOSES.test(text)) return blocks;

  let open: OpenBlock | undefined;
  for (const window of windowsOf(text)) {
    const written = text.slice(window.start, window.end);
    if (open?.isTopLevel === false || OPENS_OR_CLOSES.test(written) || NEEDS_PLACING.test(written)) {
      open = addWindow(blocks, text, window, open);
    } else if (open?.fence) {
      open.fence.end = open.fence.content.end = window.end;
    }
  }
  return blocks;
}

function addWindow(blocks: Blocks, text: string, window: Span, open: OpenBlock | undefined): OpenBlock | undefined {
  const opening = open?.opening ?? '';
  const markdown = opening + asMarkdown(text.slice(window.start, window.end));
  let stillOpen: OpenBlock | undefined;

  for (const placed of placeNodes(markdown, window.start - opening.length)) {
    const { node } = placed;
    const isContinued = placed.start < window.start;
    const reachesEnd = placed.end >= window.end - 1;
    if (node.type === 'code') {
      const fence = (isContinued && open?.fence) || addFence(blocks, text, placed);
      const marker = FENCE_MARKER.exec(text.slice(fence.start, fence.content.start))?.[0] ?? '';
      closeFence(fence, marker, text, placed);
      addFenceContent(blocks, text, {
        start: Math.max(lineAfter(text, fence.start), window.start),
        end: fence.content.end,
      });
      const margin = markdown.slice(startOfLine(markdown, offsetOf(node)), offsetOf(node));
      const isOpen = reachesEnd && fence.content.end === fence.end;
      if (isOpen) stillOpen = { opening: `${margin}${marker}\n`, fence, isTopLevel: placed.isTopLevel };
    } else {
      if (!isContinued) addNode(blocks, text, placed);
      const isOpen = node.type === 'html' && placed.isTopLevel && !node.value.includes('-->');
      if (isOpen) stillOpen = { opening: '<!--\n', fence: undefined, isTopLevel: true };
    }
  }
  return stillOpen;
}

/** At the same length. A tag must not open an HTML block, and saved pages write their marks in other ways. */
function asMarkdown(text: string): string {
  return text
    .replace(/<(?!!--)/g, 'x')
    .replaceAll('&gt;', '>   ')
    .replaceAll('•', '-')
    .replaceAll('\uFEFF', ' ');
}

/** The leaves and inline code of a text, in order. A stack, since quotes can nest deeper than calls can. */
function* placeNodes(markdown: string, shift: number): Generator<PlacedNode> {
  const stack = remark
    .parse(markdown)
    .children.map((node) => ({ node: node as Nodes, quoteDepth: 0, isTopLevel: true }))
    .reverse();

  for (let next = stack.pop(); next; next = stack.pop()) {
    const { node } = next;
    if (node.type === 'blockquote' || node.type === 'list' || node.type === 'listItem') {
      const quoteDepth = next.quoteDepth + Number(node.type === 'blockquote');
      for (const child of node.children.toReversed()) stack.push({ node: child, quoteDepth, isTopLevel: false });
      continue;
    }
    const inlineCode = 'children' in node ? node.children.filter(({ type }) => type === 'inlineCode') : [];
    for (const found of [node, ...inlineCode]) {
      yield { ...next, node: found, start: offsetOf(found) + shift, end: (found.position?.end.offset ?? 0) + shift };
    }
  }
}

function addNode({ leaves, inlineCode }: Blocks, text: string, { node, start, end, quoteDepth }: PlacedNode): void {
  if (node.type !== 'inlineCode') leaves.push({ start, end, quoteDepth });
  // A stray backtick that pairs with one on a later line must not turn the tag between them into a mention.
  else if (!text.slice(start, end).includes('\n')) inlineCode.push({ start, end });
}

function addFence(blocks: Blocks, text: string, { start, quoteDepth }: PlacedNode): Fence {
  const firstLine = text.slice(start, endOfLine(text, start));
  // A tag that starts on the marker's own line is content, not an info string.
  const tagAt = firstLine.search(TAG_START);
  const contentStart = tagAt === -1 ? lineAfter(text, start) : start + tagAt;
  const info = text.slice(start, contentStart).replace(FENCE_MARKER, '').trim();
  const fence = { start, end: contentStart, content: { start: contentStart, end: contentStart }, info };
  blocks.fences.push(fence);
  blocks.leaves.push({ start, end: start + firstLine.length, quoteDepth });
  return fence;
}

/** The tree does not say whether a fence closed, so its last line is looked at. */
function closeFence(fence: Fence, marker: string, text: string, { end, quoteDepth }: PlacedNode): void {
  const lineStart = startOfLine(text, end);
  const line = text.slice(lineStart, end);
  const last = line.slice(quoteWidth(line, quoteDepth)).trim();
  const isClosed = lineStart > fence.start && last.startsWith(marker) && last === FENCE_MARKER.exec(last)?.[0];
  fence.end = Math.max(isClosed ? lineStart + line.trimEnd().length : end, fence.content.start);
  fence.content.end = isClosed ? Math.max(fence.content.start, lineStart - 1) : fence.end;
}

/** Assistants print Markdown in fences, so a tag in one can still be quoted, listed or mentioned. */
function addFenceContent(blocks: Blocks, text: string, { start, end }: Span): void {
  const content = text.slice(start, end);
  if (!NEEDS_PLACING.test(content) || !NESTS_OR_QUOTES.test(content)) return;
  const markdown = asMarkdown(content).replace(/```+|~~~+|</g, (mark) => 'x'.repeat(mark.length));
  for (const placed of placeNodes(markdown, start)) addNode(blocks, text, placed);
}

function lineAfter(text: string, offset: number): number {
  return Math.min(endOfLine(text, offset) + 1, text.length);
}

function offsetOf(node: Nodes): number {
  return node.position?.start.offset ?? 0;
}
