import { bodyBracket, endsLine, endTags, isAloneOn, ownSelfClosers, selfClosers, startsLine } from './closers.js';
import { indentOf, isBlank } from './margin.js';
import type { Line } from './source.js';
import type { Span } from './types.js';

/** How a tag ends. With neither mark, it was cut off. */
export interface Extent {
  /** The `>` between the fields and the body. */
  bracket?: Span | undefined;
  /** The `/>` or `</Savepoint>`. */
  closer?: Span | undefined;
}

const OTHER_ELEMENT = /^\s*<[a-z][\w.-]*(?:\s*$|\s+[\w-]+=[^>]*$)/i;

/**
 * Finds the marks that end a tag, given its lines from just after its name. A sure closer wins wherever it is;
 * a doubtful one counts only if it comes before `nextOpener`.
 */
export function findExtent(lines: Iterable<Line>, nextOpener: number): Extent {
  let bracket: Span | undefined;
  let hasBody = false;
  let inFields = true;
  let inFirstParagraph = true;
  let inOtherElement = false;
  let atLineEnd: Span | undefined;
  let midLine: Span | undefined;
  let isFirst = true;

  for (const line of lines) {
    if (line.fenced && atLineEnd && !hasBody) break;
    if (line.fenced || isBlank(line.text)) {
      inFirstParagraph &&= isFirst;
      isFirst = false;
      continue;
    }
    if (inOtherElement || (!isFirst && OTHER_ELEMENT.test(line.text))) {
      inOtherElement = !line.text.includes('>');
      continue;
    }

    const found: Span | undefined = hasBody || line.start > nextOpener ? undefined : bodyBracket(line, isFirst);
    const oneLine = isFirst ? oneLineCloser(line, nextOpener) : undefined;
    if (oneLine && !(found && found.start < oneLine.start && endTags(line).length > 0)) return { closer: oneLine };

    inFields &&= !/^\s*#/.test(line.text);
    if (found && found.start < nextOpener && !atLineEnd) {
      hasBody = (isFirst || isAloneOn(line, found)) && (inFields || inFirstParagraph);
      if (hasBody || (inFields && inFirstParagraph)) bracket = hasBody ? found : (bracket ?? found);
    }

    const endTag = closingEndTag(line, bracket, nextOpener);
    if (endTag) return atLineEnd && !bracket ? { closer: atLineEnd } : { bracket, closer: endTag };

    const closers = selfClosers(line);
    const last = closers.at(-1);
    if (last && !hasBody && isAloneOn(line, last)) return { closer: last };

    const doubtful = closers.findLast((closer) => closer.start < nextOpener);
    const isOwn = inFirstParagraph || ownSelfClosers(line).length > 0;
    if (doubtful && isOwn && (endsLine(line, doubtful) || startsLine(line, doubtful))) {
      if (!hasBody || (inFirstParagraph && isAloneOn(line, doubtful))) atLineEnd ??= doubtful;
    } else if (doubtful && inFirstParagraph && !bracket) {
      midLine ??= isFirst ? doubtful : ownSelfClosers(line).findLast((closer) => closer.start < nextOpener);
    }
    isFirst = false;
  }

  const closer = atLineEnd ?? midLine;
  return { bracket: closer && !hasBody ? undefined : bracket, closer };
}

/** Where the first paragraph of the lines ends, if they have one before a fence. */
export function endOfParagraph(lines: Iterable<Line>): number | undefined {
  let end: number | undefined;
  let headlineIndent = 0;
  for (const line of lines) {
    const isOutside = line.fenced || (!isBlank(line.text) && indentOf(line.text) < headlineIndent);
    if (isOutside || (end !== undefined && isBlank(line.text))) break;
    if (isBlank(line.text)) continue;
    if (end !== undefined && /^\s*#/.test(line.text)) headlineIndent ||= indentOf(line.text);
    end = line.start + line.text.trimEnd().length;
  }
  return end;
}

/** A headline may hold `/>`, so a tag on one line ends at the last one before the next tag. */
function oneLineCloser(line: Line, nextOpener: number): Span | undefined {
  const closers = ownSelfClosers(line);
  return closers.findLast((closer) => closer.start < nextOpener) ?? closers[0];
}

/** A headline may also hold `</Savepoint>`, so one in the middle of a line counts only when a body is open. */
function closingEndTag(line: Line, bracket: Span | undefined, nextOpener: number): Span | undefined {
  const tags = endTags(line).filter((tag) => tag.start >= (bracket?.end ?? 0));
  const tag = tags.findLast(({ start }) => start < nextOpener) ?? tags.at(-1);
  if (!tag || isAloneOn(line, tag)) return tag;
  const isInCode = line.text[tag.end - line.start] === '`' && line.text[tag.start - line.start - 1] === '`';
  return bracket && !isInCode && tag.start < nextOpener ? tag : undefined;
}
