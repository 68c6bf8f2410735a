import type { Comment } from '../markdown/comments.js';
import { prepareSource, type Source } from '../markdown/source.js';
import { withoutEmphasis } from '../text/emphasis.js';
import { MAY_HOLD_TAG } from '../text/patterns.js';
import type { Span } from '../text/spans.js';
import { byStart, overlapsAny, spanAt } from '../text/spans.js';
import { readCheckpoints } from './checkpoint.js';
import { percentDecoded } from './encoding.js';
import { readFrontMatterTag } from './front-matter-tag.js';
import { findMisspeltNames } from './misspelt-name.js';
import { withNearbyHeadlines } from './nearby-headline.js';
import { outerSpan } from './outer.js';
import { problem, type Verdict } from './result.js';
import { scanTags } from './tag.js';
import type { FoundTag, Problem, Scan } from './types.js';

/** Finds every savepoint and checkpoint in a text, and accounts for what only looks like one. It never throws. */
export function scanSource(source: Source, inSavepointsFolder: boolean): Scan {
  const results = readVisible(source);
  const firstTag = results.find((result) => result.record)?.start ?? source.text.length;
  const firstFence = spanAt(source.fences, firstTag)?.start ?? firstTag;
  const frontMatter = readFrontMatterTag(source, firstFence, inSavepointsFolder);
  const { tags, skipped } = sortOut(source, frontMatter ? [frontMatter, ...results] : results);

  if (source.frontMatter?.refused && !frontMatter)
    skipped.push(problem('front-matter-refused', { start: 0, end: source.frontMatter.end }));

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

function readVisible(source: Source): Verdict[] {
  const tags = withNearbyHeadlines(source, scanTags(source));
  return [...tags, ...readCheckpoints(source, tags), ...findMisspeltNames(source)].sort(byStart);
}

function sortOut(source: Source, results: Verdict[]): Scan {
  const tags: FoundTag[] = [];
  const skipped: Problem[] = [];
  for (const { start, end, record: written, problems } of results) {
    if (!written) {
      skipped.push(...problems);
      continue;
    }
    const record = written.kind === 'savepoint' ? { ...written, headline: withoutEmphasis(written.headline) } : written;
    const outer = outerSpan(source, { start, end });
    tags.push({
      start,
      end,
      record: percentDecoded(record),
      writtenHeadline: written.headline,
      outer,
      inComment: false,
      withheld: !record.publish,
      problems,
    });
  }
  return { tags, skipped };
}

/** Reads a comment as a text of its own, so that no tag runs into it or out of it. */
function scanComment(source: Source, comment: Comment): Scan {
  const written = source.withComments.slice(comment.start, comment.end);
  if (!MAY_HOLD_TAG.test(written)) return { tags: [], skipped: [] };

  const inner = prepareSource(
    written.replace(comment.marks, (mark) => ' '.repeat(mark.length)),
    'markdown',
  );
  const { tags, skipped } = sortOut(inner, readVisible(inner));
  const shift = ({ start, end }: Span) => ({ start: start + comment.start, end: end + comment.start });
  return {
    tags: tags.map((tag) => ({
      ...tag,
      ...shift(tag),
      outer: shift(tag.outer),
      inComment: true,
      withheld: true,
      problems: [problem('tag-in-comment', shift(tag))],
    })),
    skipped: skipped.map((found) => ({ ...found, ...shift(found) })),
  };
}
