import type { Code, Html, Nodes, Root, RootContent, Text } from 'mdast';
import type { SavepointCode, SavepointHidden } from './nodes.js';
import { type Placeholders, withPlaceholders } from './placeholders.js';
import { type Locate, locator, spanOf } from './positions.js';
import { findSegments, type Segment } from './segments.js';
import type { Scan } from './types.js';

interface Context extends Placeholders {
  text: string;
  locate: Locate;
  /** The parser does not count a byte order mark in its offsets. */
  shift: number;
}

type Piece = ReturnType<Segment['toNode']>;

/** Parses the Markdown around the tags, which CommonMark would otherwise tear into paragraphs and headings. */
export function parseAround(text: string, scan: Scan, parse: (markdown: string) => Root): Root {
  if (scan.tags.length === 0 && scan.skipped.length === 0) return parse(text);

  const locate = locator(text);
  const placeholders = withPlaceholders(text, findSegments(text, scan, locate));
  const tree = parse(placeholders.markdown);
  restore(tree, { ...placeholders, text, locate, shift: text.startsWith('\uFEFF') ? 1 : 0 });
  return tree;
}

/** Mends a node's position, and gives the nodes that stand for it once its placeholders are swapped back. */
function restore(node: Nodes, context: Context): Nodes[] {
  const span = spanOf(node);
  if (span) node.position = context.locate({ start: span.start + context.shift, end: span.end + context.shift });

  if (node.type === 'heading' && node.children[0]?.type === 'text') {
    const [, segment] = context.split(node.children[0].value);
    if (typeof segment === 'object' && segment.isBlock && segment.start === spanOf(node)?.start) {
      return [segment.toNode('block')];
    }
  }
  if (node.type === 'text') return cut(node, 'inline', context);
  if (node.type === 'html') return cut(node, 'block', context).flatMap(trimHtml);
  if (node.type === 'code') {
    return [showsWithheldText({ ...node, value: '' }, context) ? hide(node, context) : restoreCode(node, context)];
  }

  if (showsWithheldText(node, context)) return [hide(node, context)];

  restoreStrings(node, context);
  if ('children' in node) {
    const parent: { children: Nodes[] } = node;
    parent.children = parent.children.flatMap((child) => restore(child, context));
  }
  return [node];
}

function cut<T extends Text | Html | Code>(node: T, place: 'block' | 'inline', context: Context): (T | Piece)[] {
  const parts = context.split(node.value);
  if (parts.length === 1) return [node];

  const span = spanOf(node);
  return parts.flatMap((part, index): (T | Piece)[] => {
    if (typeof part !== 'string') return [part.toNode(place)];
    if (part === '') return [];
    const [before, after] = [parts[index - 1], parts[index + 1]];
    const start = typeof before === 'object' ? before.end : span?.start;
    const end = typeof after === 'object' ? after.start : span?.end;
    const position = start === undefined || end === undefined ? undefined : context.locate({ start, end });
    return [{ ...node, value: part, position }];
  });
}

function trimHtml(node: Html | Piece): RootContent[] {
  if (node.type !== 'html') return [node];
  const value = node.value.replace(/^\r?\n|\r?\n *$/g, '');
  return value === '' ? [] : [{ ...node, value }];
}

function restoreCode(node: Code, context: Context): Code | SavepointCode {
  const info = { lang: node.lang, meta: node.meta };
  restoreStrings(info, context);
  const pieces = cut(Object.assign(node, info), 'block', context);
  if (pieces[0] === node) return node;

  const children = pieces.flatMap((piece): SavepointCode['children'] => {
    if (piece.type !== 'code') return [piece];
    // The line breaks beside a tag are kept apart, so that they do not render as empty lines of code.
    const code = piece.value.replace(/^\s*\n/, '').trimEnd();
    const at = code === '' ? 0 : piece.value.indexOf(code);
    const space = (value: string): Text[] => (value === '' ? [] : [{ type: 'text', value }]);
    const middle = code === '' ? [] : [{ ...piece, value: code }];
    return [...space(piece.value.slice(0, at)), ...middle, ...space(piece.value.slice(at + code.length))];
  });
  const data = { hName: 'div', hProperties: { className: ['savepoint-code'] } } as SavepointCode['data'];
  return { type: 'savepointCode', lang: node.lang, meta: node.meta, children, data, position: node.position };
}

function showsWithheldText(node: Nodes, context: Context): boolean {
  const parts = Object.values(node).flatMap((value) => (typeof value === 'string' ? context.split(value) : []));
  return node.type !== 'yaml' && parts.some((part) => typeof part === 'object' && part.isWithheld);
}

function hide(node: Nodes, { text }: Context): SavepointHidden {
  const { start, end } = spanOf(node) ?? { start: 0, end: 0 };
  const children = [{ type: 'html' as const, value: text.slice(start, end), position: node.position }];
  return { type: 'savepointHidden', value: '', children, position: node.position };
}

/** Front matter, an image's description and the like cannot hold a node, so there a tag stays text. */
function restoreStrings(node: object, context: Context): void {
  const toText = (part: string | Segment) =>
    typeof part === 'string' ? part : context.text.slice(part.start, part.end);
  for (const [key, value] of Object.entries(node)) {
    if (typeof value === 'string') Object.assign(node, { [key]: context.split(value).map(toText).join('') });
  }
}
