import type { Code, Html, Nodes, Root, RootContent, Text } from 'mdast';
import { type Locate, spanOf } from '../text/positions.js';
import type { SavepointCode, SavepointHidden } from './nodes.js';
import type { Placeholders } from './placeholders.js';
import type { Segment } from './segments.js';

export interface Context extends Placeholders {
  text: string;
  locate: Locate;
  parse(markdown: string): Root;
}

type Piece = ReturnType<Segment['toNode']>;

/** Parses the Markdown around the tags, which CommonMark would otherwise tear into paragraphs and headings. */
export function parseAround(context: Context): Root {
  const { markdown } = context;
  // The parser does not count a byte order mark in its offsets.
  const shift = Number(markdown.startsWith('\uFEFF'));
  const tree = context.parse(markdown);
  movePosition(tree, shift, context);

  // A queue, since quotes can nest deeper than calls can.
  const parents: { children: Nodes[] }[] = [tree];
  for (const parent of parents) {
    parent.children = parent.children.flatMap((child) => {
      movePosition(child, shift, context);
      const nodes = restore(child, context);
      if (nodes[0] === child && 'children' in child) parents.push(child);
      return nodes;
    });
  }
  return tree;
}

function movePosition(node: Nodes, shift: number, { locate }: Context): void {
  const span = spanOf(node);
  if (span) node.position = locate({ start: span.start + shift, end: span.end + shift });
}

/** The nodes that stand for one once its placeholders are swapped back. */
function restore(node: Nodes, context: Context): Nodes[] {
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

  return [node, ...restoreStrings(node, context)];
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
  const pieces = cut(withTagOutOfInfo(node, context), 'block', context);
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

/** remark takes a tag on a fence's opening line for the info string. It belongs to the code. */
function withTagOutOfInfo(node: Code, context: Context): Code {
  const written = [node.lang, node.meta].filter(Boolean).join(' ');
  const [info] = context.split(written);
  if (typeof info !== 'string' || info === written) return node;
  const [, lang, meta] = /^(\S*) ?(.*)$/s.exec(info.trim()) ?? [];
  const value = [written.slice(info.length), node.value].filter(Boolean).join('\n');
  return Object.assign(node, { lang: lang || null, meta: meta || null, value });
}

function showsWithheldText(node: Nodes, context: Context): boolean {
  const parts = Object.values(node).flatMap((value) => (typeof value === 'string' ? context.split(value) : []));
  return node.type !== 'yaml' && parts.some((part) => typeof part === 'object' && part.isWithheld);
}

function hide(node: Nodes, context: Context): SavepointHidden {
  const { start, end } = spanOf(node) ?? { start: 0, end: 0 };
  const written: Html = { type: 'html', value: context.markdown.slice(start, end), position: node.position };
  const children = cut(written, 'inline', context);
  return { type: 'savepointHidden', value: '', children, position: node.position };
}

/**
 * Front matter, an image's description and the like cannot hold a node. There a tag stays text, and its node, which
 * then writes nothing back, follows.
 */
function restoreStrings(node: object, context: Context): Piece[] {
  const segments = new Set<Segment>();
  const toText = (part: string | Segment) => {
    if (typeof part === 'string') return part;
    segments.add(part);
    return context.text.slice(part.start, part.end);
  };
  for (const [key, value] of Object.entries(node)) {
    if (typeof value === 'string') Object.assign(node, { [key]: context.split(value).map(toText).join('') });
  }
  return [...segments].map((segment) => withoutSource(segment.toNode('inline')));
}

function withoutSource(piece: Piece): Piece {
  if (piece.type === 'savepoint') return { ...piece, source: '' };
  return { ...piece, children: piece.children.flatMap((child) => (child.type === 'html' ? [] : withoutSource(child))) };
}
