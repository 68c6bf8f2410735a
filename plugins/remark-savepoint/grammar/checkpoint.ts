import { lineFinder } from '../markdown/margins.js';
import { isInExample, linesOf, type Source, type SourceLine } from '../markdown/source.js';
import type { SavepointRecord } from '../record.js';
import { isTooLarge } from '../text/limits.js';
import { indentOf, isBlank } from '../text/lines.js';
import { ACCEPTED_TIMELINE } from '../text/patterns.js';
import type { Span } from '../text/spans.js';
import { GAP, spanAt, spanFrom } from '../text/spans.js';
import { blankRecord } from './blank-record.js';
import { withholds } from './marks.js';
import { oneLine } from './prose.js';
import { isPublishLine, saysUnpublished } from './publish.js';
import { accepted, passedOver, problem, type Verdict } from './result.js';
import { readTimeField } from './time-field.js';
import { bareValue, isPlaceholder } from './values.js';

type Row = SavepointRecord['lines'][number];

const HAS_TIMELINE = new RegExp(ACCEPTED_TIMELINE, 'i');
/** The first bullet belongs to the block, as the later ones do. */
const REVISION = /(?:(?:[-*+•]|\d{1,9}[.)]) {1,4})?(?:\*\*|__)?revision(?:\*\*|__)? ?:/gi;
const BULLET = /^(?:[-*+•]|\d{1,9}[.)])\s+/;
const LABELLED = /^(\*\*|__|)([\p{L}\p{N}][^:*]{0,59}?)(?:\1 ?:|:\1)(?!\/\/|(?<=\d:)\d)(.*)$/u;

/** Reads each block of labelled lines that opens with `Revision:` and has an `Accepted timeline:`, outside of tags. */
export function readCheckpoints(source: Source, tags: Span[]): Verdict[] {
  if (!HAS_TIMELINE.test(source.text)) return [];
  const lineOf = lineFinder(source.text, source.leaves);
  const openings = [...source.text.matchAll(REVISION)]
    .map(({ index }) => ({ start: index, line: lineOf(index) }))
    .filter(({ start, line }) => start <= line.contentStart);

  return openings.flatMap(({ start, line }, index) => {
    if (spanAt(tags, start)) return [];
    const limit = Math.min(
      openings[index + 1]?.line.start ?? source.text.length,
      spanFrom(tags, start)?.start ?? Infinity,
    );
    const { rows, end } = readRows(linesOf(source, { start, end: limit }, line.quoteDepth));
    return readCheckpoint(source, rows, { start, end }) ?? [];
  });
}

function readRows(lines: Iterable<SourceLine>): { rows: Row[]; end: number } {
  const rows: Row[] = [];
  let end = 0;
  let loose: string[] = [];
  let labelIndent = Number.POSITIVE_INFINITY;
  let blankLines = 0;
  let isSpaced = false;

  for (const line of lines) {
    if (line.fenced) break;
    if (isBlank(line.text)) {
      blankLines++;
      // Chats that put a blank line after the first row put one after every row.
      isSpaced ||= rows.length === 1;
      if (!isSpaced || blankLines > 1 || loose.length > 0) break;
      continue;
    }
    const text = line.text.replaceAll(GAP, '').normalize('NFC').trim();
    const row = readRow(text);
    const previous = rows.at(-1);
    if (!row && (blankLines > 0 || !previous || text.startsWith('#'))) break;
    blankLines = 0;

    // An unlabelled line is part of a value if it is indented or listed under it, or if more rows follow.
    if (!row) loose.push(BULLET.test(text) ? `${text.replace(BULLET, '')};` : text);
    if (!row && !BULLET.test(text) && indentOf(line.text) <= labelIndent) continue;
    if (previous && loose.length > 0) previous.value += ` ${loose.join(' ')}`;
    loose = [];
    if (row) rows.push(row);
    if (row && previous) labelIndent = indentOf(line.text);
    end = line.start + line.text.trimEnd().length;
  }
  return { rows: rows.map(({ label, value }) => ({ label, value: oneLine(value).replace(/;$/, '') })), end };
}

function readRow(text: string): Row | null {
  const unlisted = text.replace(BULLET, '');
  const match = LABELLED.exec(unlisted) ?? LABELLED.exec(unlisted.replace(/^\*\*(.*)\*\*$/, '$1'));
  if (match) return { label: oneLine(match[2] ?? ''), value: match[3] ?? '' };
  return isPublishLine(text) ? { label: 'Publish', value: 'false' } : null;
}

function readCheckpoint(source: Source, [revision, ...lines]: Row[], span: Span): Verdict | null {
  const stated = (label: string) => lines.find((line) => line.label.toLowerCase() === label)?.value;
  const timeline = stated('accepted timeline');
  if (!revision || timeline === undefined) return null;

  const written = source.withComments.slice(span.start, span.end);
  if (isTooLarge(written)) return passedOver('tag-too-large', span);
  if (isInExample(source, span.start)) return passedOver('tag-example', span);

  const name = revision.value.replace(/^(`|\*\*)(.+)\1$/, '$2').trim();
  const { departure, ...time } = readTimeField(stated('timestamp'));
  const isWithheld = saysUnpublished(written) || withholds({ key: 'publish', value: stated('publish') ?? 'true' });
  const isTemplate = name === '' || isPlaceholder(name) || isPlaceholder(timeline) || departure === 'tag-template';
  if (isTemplate && !isWithheld) return passedOver('tag-template', span);

  const record: SavepointRecord = {
    ...blankRecord('checkpoint', name || 'Untitled checkpoint'),
    ...time,
    project: bareValue(stated('project') ?? '') || null,
    publish: !isWithheld,
    lines,
  };
  return accepted(record, span, departure ? [problem(departure, span)] : []);
}
