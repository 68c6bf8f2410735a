import { isBlank, marginAt, quoteDepth } from './margin.js';
import { endOfLine, matchFrom } from './spans.js';
import type { Span } from './types.js';

export interface Fence extends Span {
  /** The lines between the two markers. */
  content: Span;
  /** True when the info string has the word `example`. */
  isExample: boolean;
}

const MARKER = /```+|~~~+/y;

/** The code fence that opens on this line, if any. One that never closes ends with its quote or with the text. */
export function readFence(text: string, lineStart: number): Fence | null {
  const opening = readLine(text, lineStart);
  if (!opening.marker || (opening.marker.startsWith('`') && opening.rest.includes('`'))) return null;

  const nextLine = Math.min(opening.end + 1, text.length);
  // A tag that starts on the marker's own line is content, not an info string.
  const tagAt = opening.rest.search(/(?:\\?<|&lt;|&#\w{2,6};)savepoint/i);
  const info = tagAt === -1 ? opening.rest : opening.rest.slice(0, tagAt);
  const contentStart = tagAt === -1 ? nextLine : opening.start + opening.marker.length + tagAt;
  const fence = (contentEnd: number, end: number): Fence => ({
    start: opening.start,
    end,
    content: { start: contentStart, end: Math.max(contentStart, contentEnd) },
    isExample: /\bexample\b/i.test(info),
  });

  for (let position = nextLine; position < text.length; ) {
    const line = readLine(text, position);
    if (line.depth < opening.depth) return fence(position - 1, position - 1);
    if (line.depth === opening.depth && line.marker.startsWith(opening.marker) && isBlank(line.rest)) {
      return fence(position - 1, line.start + line.marker.length);
    }
    position = line.end + 1;
  }
  return fence(text.length, text.length);
}

function readLine(text: string, lineStart: number) {
  const margin = marginAt(text, lineStart);
  const start = lineStart + margin.length;
  const end = endOfLine(text, start);
  const marker = matchFrom(MARKER, text, start)?.[0] ?? '';
  return { start, end, marker, depth: quoteDepth(margin), rest: text.slice(start + marker.length, end) };
}
