import { COMMENT_OPENER, MAY_HOLD_TAG } from '../text/patterns.js';
import { byStart, matchFrom, mergeOverlapping, type Span, spanAt } from '../text/spans.js';
import type { Blocks } from './blocks.js';
import { COMMENT_FORMS, type CommentForm } from './comment-forms.js';
import type { Dialect } from './dialect.js';
import { lineFinder } from './margins.js';
import { findPrivateElements, PRIVATE_MARKS } from './private-elements.js';

const OPENER = new RegExp(COMMENT_OPENER, 'g');
const MDX_END = /\*\/\s*\}/y;
const HTML_MARKS = new RegExp(String.raw`${COMMENT_OPENER}|--(?:>|&gt;)$|\*/\s*\}$`, 'g');

export type Comment = Span & Pick<CommentForm, 'marks'>;

/** The comments of a text in every form that its dialect has, in order. Those that overlap are one. */
export function findComments(text: string, blocks: Blocks, dialect: Dialect): Comment[] {
  const html = findHtmlComments(text, blocks).map((span) => ({ ...span, marks: HTML_MARKS }));
  const forms = COMMENT_FORMS.filter(({ dialects }) => dialects?.includes(dialect) ?? true);
  const others = forms.flatMap((form) => findForm(text, form, { html, ...blocks }, dialect));
  const elements = findPrivateElements(text, blocks).map((span) => ({ ...span, marks: PRIVATE_MARKS }));
  return mergeOverlapping([...html, ...others, ...elements].sort((a, b) => byStart(a, b) || b.end - a.end));
}

function findForm(text: string, form: CommentForm, around: Blocks & { html: Span[] }, dialect: Dialect): Comment[] {
  const { inCode = form.pattern, marks } = form;
  const pattern = dialect === 'message' ? inCode : form.pattern;
  const comments: Comment[] = [];
  let position = 0;
  for (let match = matchFrom(pattern, text, 0); match; match = matchFrom(pattern, text, position)) {
    const start = match.index;
    const found = spanAt(around.fences, start);
    const fence = found && !spanAt(comments, found.start) && !spanAt(around.html, found.start) ? found : undefined;
    const quoting = fence ?? spanAt(around.inlineCode, start) ?? spanAt(around.html, start);
    position = quoting?.end ?? start + match[0].length;
    if (!quoting && !match.groups?.skip) comments.push({ start, end: position, marks });
    // Assistants print real tags in fences.
    if (!fence || !MAY_HOLD_TAG.test(text.slice(fence.start, fence.end))) continue;
    for (const { 0: inner, index, groups } of text
      .slice(fence.start, fence.content.end)
      .matchAll(new RegExp(inCode.source, inCode.flags))) {
      if (!groups?.skip) comments.push({ start: fence.start + index, end: fence.start + index + inner.length, marks });
    }
  }
  return comments;
}

/**
 * CommonMark sees fewer than their authors meant: none in a fence, and none that
 * starts within a paragraph and outlasts it.
 */
function findHtmlComments(text: string, blocks: Blocks): Span[] {
  const comments: Span[] = [];
  const lineOf = lineFinder(text, blocks.leaves);
  const commentEnd = commentCloser(text);
  let position = 0;
  for (let opener = matchFrom(OPENER, text, 0); opener; opener = matchFrom(OPENER, text, position)) {
    const start = opener.index;
    position = start + opener[0].length;
    const found = spanAt(blocks.fences, start);
    const fence = found && !spanAt(comments, found.start) ? found : undefined;
    const code = spanAt(blocks.inlineCode, start);
    const quoted = code && text.slice(code.start, code.end);
    // In a fence, backticks around markup with a comment in it are a string, and the comment is real.
    if (quoted && !(fence && /^`+[^`].*<!--.*-->/.test(quoted) && !/^`+<!--/.test(quoted))) continue;
    // In a fence, `{ /* … */ }` is an empty block of code.
    if (fence && opener[0] === '{ /*') continue;

    const end = commentEnd(start, fence?.content.end ?? text.length, start === lineOf(start).contentStart);
    if (end !== null) comments.push({ start, end });
    position = end ?? position;
  }
  return comments;
}

/** Gives the end of the comment that opens at an offset, or null if none does. Offsets must rise. */
function commentCloser(text: string) {
  const nextHtmlEnd = forwardSearch(text, '-->');
  const nextEscapedEnd = forwardSearch(text, '--&gt;');
  const nextMdxEnd = forwardSearch(text, '*/');
  let mdxEnd = { at: -1, length: 0 };
  return (start: number, limit: number, startsLine: boolean): number | null => {
    if (text[start] === '<') {
      const end = nextHtmlEnd(start + '<!'.length) + '-->'.length;
      if (end <= limit) return end;
      return startsLine && limit > start ? limit : null;
    }
    if (text[start] === '&') {
      const end = Math.min(nextEscapedEnd(start) + '--&gt;'.length, nextHtmlEnd(start) + '-->'.length);
      return end <= limit ? end : null;
    }
    const at = nextMdxEnd(start + '{/*'.length);
    if (at >= limit) return null;
    if (at !== mdxEnd.at) mdxEnd = { at, length: matchFrom(MDX_END, text, at)?.[0].length ?? 0 };
    return mdxEnd.length > 0 ? at + mdxEnd.length : null;
  };
}

/** `indexOf` for rising offsets. It remembers its answer, so a missing needle is searched for only once. */
function forwardSearch(text: string, needle: string): (from: number) => number {
  let found = -1;
  return (from) => {
    if (found < from) {
      const index = text.indexOf(needle, from);
      found = index === -1 ? Number.POSITIVE_INFINITY : index;
    }
    return found;
  };
}
