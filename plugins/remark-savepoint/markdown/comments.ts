import { COMMENT_OPENER } from '../text/patterns.js';
import { matchFrom, type Span, spanAt } from '../text/spans.js';
import type { Blocks } from './blocks.js';
import { lineFinder } from './margins.js';

const OPENER = new RegExp(COMMENT_OPENER, 'g');
const MDX_END = /\*\/\s*\}/y;

/**
 * The comments of a text, in order. CommonMark sees fewer than their authors meant: none in a fence, and none that
 * starts within a paragraph and outlasts it.
 */
export function findComments(text: string, blocks: Blocks): Span[] {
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
