import { findFences } from '../markdown/blocks.js';
import { indentOf, isBlank } from '../text/lines.js';
import { spanAt } from '../text/spans.js';
import { canonicalKey, isProtocolKey } from './keys.js';
import { isPublishLine, withoutTrailingPublish } from './publish.js';
import type { TagRule } from './rules.js';

export interface TagProse {
  /** The first `#` line, with the lines that continue it. */
  headline: string | null;
  lines: string[];
  departures: TagRule[];
}

interface ProseLine {
  text: string;
  isCode: boolean;
}

const HASH_LINE = /^\s*#(?!#)\s*/;
const NOISE = /^\s*#\s*(?:end of savepoint\.?)?$/i;
const MARKED = /^\s*(?:#+(?:\s|$)|[-*+•]\s|\d+[.)]\s|>\s|\|)/;

/**
 * Splits the text after a tag's fields into its headline and its other lines. In a `markdown` body a later `#` line
 * is a heading; elsewhere it is one more line of content, and loses its mark.
 */
export function readProse(text: string, kind: 'markdown' | 'content'): TagProse {
  const lines = splitLines(text).filter((line) => line.isCode || !(NOISE.test(line.text) || isPublishLine(line.text)));
  const first = lines.findIndex((line) => !isBlank(line.text));
  const at = lines.findIndex((line, index) => (index === first ? /^\s*#/.test(line.text) : isHashLine(line)));
  if (at === -1) return { headline: null, lines: dedent(lines.map((line) => line.text)), departures: [] };

  const after = lines.slice(at + 1);
  const continued = after.slice(0, lengthOfRun(after, continuesHeadline));
  const rest = after.slice(continued.length);
  const unmarkedCount = kind === 'content' ? rest.length : lengthOfRun(rest, (line) => !isBlank(line.text));
  const losesMark = (line: ProseLine, index: number) => index < unmarkedCount && isHashLine(line);

  const departures: TagRule[] = [];
  if (rest.some(losesMark)) departures.push('several-headlines');
  if (rest[0] && isFieldLine(rest[0].text)) departures.push('field-after-headline');

  const written = [lines[at]?.text.replace(/^\s*#+/, ''), ...continued.map((line) => line.text)];
  const later = dedent(rest.map((line) => line.text)).map((line, index) =>
    rest[index] && losesMark(rest[index], index) ? line.replace(HASH_LINE, '') : line,
  );
  const earlier = dedent(lines.slice(0, at).map((line) => line.text));
  return {
    headline: withoutTrailingPublish(oneLine(written.join(' '))) || null,
    lines: [...earlier, ...later],
    departures,
  };
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** The lines as one text, without the blank ones at either end. */
export function joinBody(lines: string[]): string | null {
  const first = lines.findIndex((line) => !isBlank(line));
  return first === -1 ? null : dedent(lines.slice(first)).join('\n').trimEnd();
}

function splitLines(text: string): ProseLine[] {
  const fences = findFences(text);
  let offset = 0;
  return text.split('\n').map((line) => {
    const isCode = spanAt(fences, offset + Math.max(0, line.length - 1)) !== undefined;
    offset += line.length + 1;
    return { text: line, isCode };
  });
}

function isHashLine(line: ProseLine): boolean {
  return !line.isCode && /^\s*#\s/.test(line.text);
}

function isFieldLine(text: string): boolean {
  return isProtocolKey(canonicalKey(/^\s*(\w+):\S/.exec(text)?.[1] ?? ''));
}

function continuesHeadline({ text, isCode }: ProseLine): boolean {
  return !isCode && !isBlank(text) && !MARKED.test(text) && !isFieldLine(text);
}

function lengthOfRun(lines: ProseLine[], belongs: (line: ProseLine) => boolean): number {
  const end = lines.findIndex((line) => !belongs(line));
  return end === -1 ? lines.length : end;
}

function dedent(lines: string[]): string[] {
  const indents = lines.filter((line) => !isBlank(line)).map(indentOf);
  const common = indents.reduce((least, indent) => Math.min(least, indent), Number.POSITIVE_INFINITY);
  return lines.map((line) => line.slice(common));
}
