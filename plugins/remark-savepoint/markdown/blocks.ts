// Asks remark where the fences, quotes, lists and inline code are. It is slow on long texts, so it gets one window of
// whole blocks at a time, and only the windows that leave some doubt.
import type { Nodes } from 'mdast';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { quoteWidth } from '../text/lines.js';
import { COMMENT_OPENER, MAY_HOLD_TAG, OPENER, PRIVATE_ELEMENT } from '../text/patterns.js';
import { endOfLine, replaceSpans, type Span, startOfLine } from '../text/spans.js';
import { MAX_WINDOW, windowAt } from './windows.js';

export interface Fence extends Span {
  /** What lies between the markers. It ends where the fence does when that never closes. */
  content: Span;
  /** The backticks or tildes that open it. */
  marker: string;
  info: string;
}

/** A paragraph, heading or other block that holds no blocks. It starts after its quote and list marks. */
export interface Leaf extends Span {
  quoteDepth: number;
}

/** Each list is in order. Leaves and inline code are listed only near a tag or a mark of privacy. Those of a fence are what its content would have as Markdown. */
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

// Indented code is off, because pasted chats are indented at random. The others are off only for speed.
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
/** A closed fence whose every line is indented as far as its first. It reads the same in any list, and in none. */
const PLAIN_FENCE =
  /^( *)(([`~])\3{2,})[^`~\n]*\n(?:(?:\1[^\n]*|(?!\1)[ \t\uFEFF]*)\n)*?\1[ \t]*\2\3*[ \t\uFEFF]*(?=\n|$)/;
const TAG_START = new RegExp(OPENER, 'i');

export function findBlocks(text: string): Blocks {
  const blocks: Blocks = { fences: [], leaves: [], inlineCode: [] };
  if (!NEEDS_PLACING.test(text) && !OPENS_OR_CLOSES.test(text)) return blocks;

  let open: OpenBlock | undefined;
  for (let start = 0; start < text.length; ) {
    const window = windowAt(text, start);
    const written = text.slice(start, window.end);
    const isInDoubt = open?.isTopLevel === false || leavesDoubt(written);
    const hasMarker = OPENS_OR_CLOSES.test(written);
    const plain = hasMarker && !isInDoubt && !open ? plainFencesIn(text, window) : undefined;

    for (const leaf of plain ?? []) closeFence(addFence(blocks, text, leaf), text, leaf);
    if (isInDoubt || (hasMarker && !plain)) open = addWindow(blocks, text, window, open);
    else if (open?.fence) open.fence.end = open.fence.content.end = window.end;
    start = Math.max(window.end, plain?.at(-1)?.end ?? 0);
  }
  return blocks;
}

export function findFences(text: string): Fence[] {
  return /```|~~~/.test(text) ? findBlocks(text).fences : [];
}

export function isClosed(fence: Fence): boolean {
  return fence.content.end < fence.end;
}

export function withoutFences(text: string, isRemoved: (fence: Fence) => boolean = () => true): string {
  return replaceSpans(text, findFences(text).filter(isRemoved), () => '');
}

/** True where a comment may hide a fence, or where a quote, a list or inline code may bear on a tag or a mark. */
function leavesDoubt(text: string): boolean {
  return text.includes('<!--') || (NEEDS_PLACING.test(text) && NESTS_OR_QUOTES.test(text.replace(/^`{3,}/gm, 'x')));
}

/** The fences that open in a window, if all are plain and leave no doubt. Most code in a transcript is so. */
function plainFencesIn(text: string, window: Span): Leaf[] | undefined {
  const fences: Leaf[] = [];
  for (let from = window.start; from < window.end; ) {
    const found = text.slice(from, window.end).search(OPENS_OR_CLOSES);
    if (found === -1) break;
    const start = startOfLine(text, from + found);
    const [written, indent = ''] = PLAIN_FENCE.exec(text.slice(start, start + MAX_WINDOW)) ?? [];
    from = start + (written?.length ?? 0);
    const isCut = from === start + MAX_WINDOW || (indent !== '' && from > window.end);
    if (!written || start < window.start || isCut || leavesDoubt(written)) return undefined;
    fences.push({ start: start + indent.length, end: from, quoteDepth: 0 });
  }
  return fences;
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
      closeFence(fence, text, placed);
      addFenceContent(blocks, text, {
        start: Math.max(lineAfter(text, fence.start), window.start),
        end: fence.content.end,
      });
      const margin = markdown.slice(startOfLine(markdown, offsetOf(node)), offsetOf(node));
      const isOpen = reachesEnd && !isClosed(fence);
      if (isOpen) stillOpen = { opening: `${margin}${fence.marker}\n`, fence, isTopLevel: placed.isTopLevel };
    } else {
      if (!isContinued) addNode(blocks, text, placed);
      const isOpen = node.type === 'html' && placed.isTopLevel && !node.value.includes('-->');
      if (isOpen) stillOpen = { opening: '<!--\n', fence: undefined, isTopLevel: true };
    }
  }
  return stillOpen;
}

/** Keeps a tag from opening an HTML block, and respells the quote and list marks of saved pages. No offset moves. */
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

function addFence(blocks: Blocks, text: string, { start, quoteDepth }: Leaf): Fence {
  const firstLine = text.slice(start, endOfLine(text, start));
  // A tag that starts on the marker's own line is content, not an info string.
  const tagAt = firstLine.search(TAG_START);
  const contentStart = tagAt === -1 ? lineAfter(text, start) : start + tagAt;
  const marker = FENCE_MARKER.exec(firstLine)?.[0] ?? '';
  const info = text.slice(start + marker.length, contentStart).trim();
  const fence = { start, end: contentStart, content: { start: contentStart, end: contentStart }, marker, info };
  blocks.fences.push(fence);
  blocks.leaves.push({ start, end: start + firstLine.length, quoteDepth });
  return fence;
}

/** The tree does not say whether a fence closed, so its last line is looked at. */
function closeFence(fence: Fence, text: string, { end, quoteDepth }: Leaf): void {
  const lineStart = startOfLine(text, end);
  const line = text.slice(lineStart, end);
  const last = line.slice(quoteWidth(line, quoteDepth)).trim();
  const closes = lineStart > fence.start && last.startsWith(fence.marker) && last === FENCE_MARKER.exec(last)?.[0];
  fence.end = Math.max(closes ? lineStart + line.trimEnd().length : end, fence.content.start);
  fence.content.end = closes ? Math.max(fence.content.start, lineStart - 1) : fence.end;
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
