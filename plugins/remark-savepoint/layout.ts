import { type Fence, readFence } from './fences.js';
import { marginAt } from './margin.js';
import { endOfLine, matchFrom } from './spans.js';
import type { Span } from './types.js';

/** The parts of a Markdown text that change what a tag inside them means. Each list is in order. */
export interface Layout {
  fences: Fence[];
  comments: Span[];
  inlineCode: Span[];
}

export const COMMENT_OPENER = /<!--|&lt;!--|\{ ?\/\*/g;

// A run of backticks fails to find its partner at most once a line for each length, which keeps this linear.
const CODE_MARK = /(?<![`\\])(`{1,8})(?!`)(?:[^\n]*?(?<!`)\1(?!`))?|`+|~~~+/;
const TOKEN = new RegExp(`${CODE_MARK.source}|(${COMMENT_OPENER.source})`, 'g');
const MDX_COMMENT_END = /\*\/\s*\}/y;

/** One pass finds all three, because each hides the others' markers. */
export function findLayout(text: string): Layout {
  const layout: Layout = { fences: [], comments: [], inlineCode: [] };
  const lineOf = lineTracker(text);
  const commentEnd = commentCloser(text);

  let position = 0;
  for (let token = matchFrom(TOKEN, text, 0); token; token = matchFrom(TOKEN, text, position)) {
    const [written, backticks, commentOpener] = token;
    const start = token.index;
    const line = lineOf(start);
    const startsLine = start === line.contentStart;
    const lastFence = layout.fences.at(-1);
    const around = lastFence && start < lastFence.end ? lastFence : undefined;
    position = start + written.length;

    if (commentOpener) {
      // In a fence, `{ /* … */ }` is an empty block of code.
      if (around && commentOpener === '{ /*') continue;
      const end = commentEnd(start, around?.content.end ?? text.length, startsLine);
      if (end !== null) layout.comments.push({ start, end });
      position = end ?? position;
      continue;
    }

    const fence = startsLine && !around ? readFence(text, line.start) : null;
    if (fence) {
      layout.fences.push(fence);
    } else if (backticks && written !== backticks) {
      // In a fence, backticks around markup with a comment in it are a string, and the comment is real.
      const isString = around && written.indexOf('<!--') > backticks.length && written.includes('-->');
      if (isString) position = start + backticks.length;
      else layout.inlineCode.push({ start, end: position });
    }
  }
  return layout;
}

/** Gives the line around each of a rising series of offsets, reading every line once. */
export function lineTracker(text: string): (offset: number) => Span & { contentStart: number } {
  let line = { start: 0, end: -1, contentStart: 0 };
  return (offset) => {
    if (offset > line.end) {
      const start = text.lastIndexOf('\n', offset) + 1;
      line = { start, end: endOfLine(text, offset), contentStart: start + marginAt(text, start).length };
    }
    return line;
  };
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
    if (at !== mdxEnd.at) mdxEnd = { at, length: matchFrom(MDX_COMMENT_END, text, at)?.[0].length ?? 0 };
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
