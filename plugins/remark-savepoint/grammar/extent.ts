import type { SourceLine } from '../markdown/source.js';
import { indentOf, isBlank } from '../text/lines.js';
import type { Span } from '../text/spans.js';
import { bodyBracket, endsLine, endTags, isAloneOn, ownSelfClosers, selfClosers, startsLine } from './closers.js';

/** How a tag ends. With neither mark, it was cut off. */
export interface Extent {
  /** The `>` between the fields and the body. */
  bracket?: Span | undefined;
  /** The `/>` or `</Savepoint>`. */
  closer?: Span | undefined;
}

/** What the lines so far have shown. */
interface Search {
  /** Where the next tag may start. Only a sure closer counts beyond it. */
  nextOpener: number;
  isFirstLine: boolean;
  inFirstParagraph: boolean;
  beforeHeadline: boolean;
  bracket?: Span | undefined;
  /** True once the bracket cannot be the end of a value. */
  hasBody: boolean;
  /** The first `/>` at the edge of a line, and failing that within one. Either may be part of the text. */
  atEdge?: Span | undefined;
  midLine?: Span | undefined;
}

const OTHER_ELEMENT = /^\s*<[a-z][\w.-]*(?:\s*$|\s+[\w-]+=[^>]*$)/i;

/** Finds the marks that end a tag, given its lines from just after its name. */
export function findExtent(lines: Iterable<SourceLine>, nextOpener: number): Extent {
  const search: Search = {
    nextOpener,
    isFirstLine: true,
    inFirstParagraph: true,
    beforeHeadline: true,
    hasBody: false,
  };
  let inOtherElement = false;

  for (const line of lines) {
    if (line.fenced && search.atEdge && !search.hasBody) break;
    if (line.fenced || isBlank(line.text)) {
      search.inFirstParagraph &&= search.isFirstLine;
    } else if (inOtherElement || (!search.isFirstLine && OTHER_ELEMENT.test(line.text))) {
      // The `/>` of an element that spans lines is that element's own.
      inOtherElement = !line.text.includes('>');
    } else {
      noteBracket(search, line);
      const extent = sureExtent(search, line);
      if (extent) return extent;
      noteDoubtfulCloser(search, line);
    }
    search.isFirstLine = false;
  }

  const closer = search.atEdge ?? search.midLine;
  return { bracket: closer && !search.hasBody ? undefined : search.bracket, closer };
}

/** Where the first paragraph of the lines ends. After a `#` line, a smaller indent ends it too. */
export function endOfParagraph(lines: Iterable<SourceLine>): number | undefined {
  let end: number | undefined;
  let headlineIndent = 0;
  for (const line of lines) {
    if (line.fenced) break;
    if (isBlank(line.text) && end === undefined) continue;
    if (isBlank(line.text) || indentOf(line.text) < headlineIndent) break;
    if (end !== undefined && isHashLine(line)) headlineIndent ||= indentOf(line.text);
    end = line.start + line.text.trimEnd().length;
  }
  return end;
}

function noteBracket(search: Search, line: SourceLine): void {
  search.beforeHeadline &&= !isHashLine(line);
  if (search.hasBody || line.start > search.nextOpener) return;
  const bracket = bodyBracket(line, search.isFirstLine);
  if (!bracket || bracket.start > search.nextOpener) return;

  const isAmongFields = search.beforeHeadline && search.inFirstParagraph;
  const isNearFields = !search.atEdge && (search.beforeHeadline || search.inFirstParagraph);
  if ((search.isFirstLine || isAloneOn(line, bracket)) && (isAmongFields || isNearFields)) {
    Object.assign(search, { bracket, hasBody: true, atEdge: undefined, midLine: undefined });
  } else if (isAmongFields && !search.atEdge) {
    search.bracket ??= bracket;
  }
}

function sureExtent(search: Search, line: SourceLine): Extent | null {
  const { bracket, atEdge } = search;
  const endTag = closingEndTag(search, line);

  if (search.isFirstLine) {
    // A headline may hold `/>`, so a tag on one line ends at the last one before the next tag.
    const closers = ownSelfClosers(line);
    const closer = lastBeforeNextTag(search, closers) ?? closers[0];
    if (closer && !(endTag && bracket && bracket.start < closer.start)) return { closer };
  }
  if (endTag) return atEdge && !bracket ? { closer: atEdge } : { bracket, closer: endTag };

  const closer = selfClosers(line).at(-1);
  return closer && !search.hasBody && isAloneOn(line, closer) ? { closer } : null;
}

/** A headline may also hold `</Savepoint>`, so one that shares its line counts only when a body is open. */
function closingEndTag(search: Search, line: SourceLine): Span | undefined {
  const tags = endTags(line).filter((tag) => tag.start >= (search.bracket?.end ?? 0));
  const tag = lastBeforeNextTag(search, tags) ?? tags.at(-1);
  if (!tag || isAloneOn(line, tag)) return tag;
  const isInCode = line.text[tag.end - line.start] === '`' && line.text[tag.start - line.start - 1] === '`';
  return search.bracket && !isInCode && tag.start < search.nextOpener ? tag : undefined;
}

function noteDoubtfulCloser(search: Search, line: SourceLine): void {
  const own = lastBeforeNextTag(search, ownSelfClosers(line));
  const closer = search.inFirstParagraph ? lastBeforeNextTag(search, selfClosers(line)) : own;
  if (!closer) return;

  if (search.hasBody) {
    if (search.inFirstParagraph && isAloneOn(line, closer)) search.atEdge ??= closer;
  } else if (endsLine(line, closer) || startsLine(line, closer)) {
    search.atEdge ??= closer;
  } else if (search.inFirstParagraph && !search.bracket) {
    search.midLine ??= search.isFirstLine ? closer : own;
  }
}

function lastBeforeNextTag({ nextOpener }: Search, marks: Span[]): Span | undefined {
  return marks.findLast((mark) => mark.start < nextOpener);
}

function isHashLine(line: SourceLine): boolean {
  return /^\s*\\?#/.test(line.text);
}
