import { ACCEPTED_TIMELINE, readCheckpoints } from './checkpoint.js';
import { FRONT_MATTER_START, readFrontMatterTag } from './front-matter-tag.js';
import { COMMENT_OPENER } from './layout.js';
import { LESS_THAN } from './patterns.js';
import { problem, type Reading } from './reading.js';
import { prepareSource, type Source } from './source.js';
import { byStart, overlapsAny, spanAt } from './spans.js';
import { readTags } from './tag.js';
import type { FoundTag, Problem, Scan, ScanOptions, Span } from './types.js';

const CANDIDATE = new RegExp(`${LESS_THAN}savepoint|${ACCEPTED_TIMELINE.source}`, 'i');

/** Finds every savepoint and checkpoint in a text, and accounts for what only looks like one. It never throws. */
export function scanText(text: string, options: ScanOptions = {}): Scan {
  if (!CANDIDATE.test(text) && !FRONT_MATTER_START.test(text)) return { tags: [], skipped: [] };

  const source = prepareSource(text);
  const readings = readVisible(source);
  const firstTag = readings.find((reading) => reading.record)?.start ?? text.length;
  const firstFence = spanAt(source.fences, firstTag)?.start ?? firstTag;
  const frontMatter = readFrontMatterTag(source, firstFence, options);
  const { tags, skipped } = sortOut(source, frontMatter ? [frontMatter, ...readings] : readings);

  const commented = source.comments.map((comment) => scanComment(source, comment));
  const withheld = commented.flatMap((scan) => scan.tags);
  const nested = withheld.filter((tag) => overlapsAny(tags, tag));
  return {
    tags: [...tags, ...withheld.filter((tag) => !overlapsAny(tags, tag))].sort(byStart),
    skipped: [skipped, ...commented.map((scan) => scan.skipped), ...nested.map((tag) => tag.problems)]
      .flat()
      .sort(byStart),
  };
}

function readVisible(source: Source): Reading[] {
  const tags = readTags(source);
  return [...tags, ...readCheckpoints(source, tags)].sort(byStart);
}

function sortOut(source: Source, readings: Reading[]): Scan {
  const tags: FoundTag[] = [];
  const skipped: Problem[] = [];
  for (const { start, end, record, problems } of readings) {
    if (record) tags.push({ start, end, record, outer: outerSpan(source, { start, end }), inComment: false, problems });
    else skipped.push(...problems);
  }
  return { tags, skipped };
}

function outerSpan(source: Source, tag: Span): Span {
  const around = spanAt(source.fences, tag.start) ?? spanAt(source.inlineCode, tag.start);
  if (!around || around.end < tag.end) return tag;
  const content = spanAt(source.fences, tag.start)?.content ?? around;
  const isPadding = (start: number, end: number) => !/[^\s>`]/.test(source.withComments.slice(start, end));
  const isAlone = content.start <= tag.start && isPadding(tag.end, content.end) && isPadding(content.start, tag.start);
  return isAlone ? { start: around.start, end: around.end } : tag;
}

/** Reads a comment as a text of its own, so that no tag runs into it or out of it. */
function scanComment(source: Source, comment: Span): Scan {
  const written = source.withComments.slice(comment.start, comment.end);
  if (!CANDIDATE.test(written)) return { tags: [], skipped: [] };

  const blank = (mark: string) => ' '.repeat(mark.length);
  const inner = prepareSource(written.replace(/--(?:>|&gt;)$|\*\/\s*\}$/, blank).replace(COMMENT_OPENER, blank));
  const { tags, skipped } = sortOut(inner, readVisible(inner));
  const shift = ({ start, end }: Span) => ({ start: start + comment.start, end: end + comment.start });
  return {
    tags: tags.map((tag) => ({
      ...shift(tag),
      record: tag.record,
      outer: shift(tag.outer),
      inComment: true,
      problems: [problem('tag-in-comment', shift(tag))],
    })),
    skipped: skipped.map((found) => ({ ...found, ...shift(found) })),
  };
}
