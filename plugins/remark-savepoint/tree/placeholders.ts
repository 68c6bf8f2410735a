import { replaceSpans } from '../text/spans.js';
import type { Segment } from './segments.js';

export interface Placeholders {
  /** The text with each segment replaced by one line of the same length, so that offsets stay true. */
  markdown: string;
  /** Cuts a node's value at the placeholders in it. The first and last parts are always strings. */
  split(value: string): (string | Segment)[];
}

/** Unicode sets these aside for a program's own use, and Markdown gives them no meaning. */
const NONCHARACTERS = Array.from({ length: 32 }, (_, index) => String.fromCharCode(0xfdd0 + index));

/**
 * A block's placeholder is a heading, which interrupts a paragraph and fits in any container. An inline one keeps
 * its angle brackets, so that emphasis and bare links beside it end where they did.
 */
export function withPlaceholders(text: string, segments: Segment[]): Placeholders {
  const mark = NONCHARACTERS.find((character) => !text.includes(character)) ?? '\uFFFF';
  const numbered = segments.map((segment, index) => ({ ...segment, index }));
  const markdown = replaceSpans(text, numbered, ({ start, end, isBlock, index }) => {
    const [before, after] = isBlock ? ['# ', ''] : ['<', '>'];
    return `${before}${mark}${index}`.padEnd(end - start - after.length, mark) + after;
  });

  const pattern = new RegExp(String.raw`(?:# |<)?${mark}(\d+)${mark}+>?`);
  const split = (value: string) =>
    value.split(pattern).map((part, index) => (index % 2 === 0 ? part : (segments[Number(part)] ?? part)));
  return { markdown, split };
}
