import { findOutlinerMarks } from '../markdown/outliner.js';
import { nearestSentence } from '../markdown/sentences.js';
import type { Source } from '../markdown/source.js';
import type { SavepointRecord } from '../record.js';
import { GAP, replaceSpans, spanAt } from '../text/spans.js';
import { isWordless, sidesOf } from './label.js';
import { outerSpan } from './outer.js';
import { oneLine } from './prose.js';
import type { Verdict } from './result.js';

const HEADING_AT_START = /^(?<gap>\s*)(?<marks>#{1,6}) +(?<title>\S.*)/;

/** Gives each tag that has no words the heading or the sentence beside it. It stays derived, so its id does not move. */
export function withNearbyHeadlines(source: Source, tags: Verdict[]): Verdict[] {
  let prose: string | undefined;
  return tags.map((tag, index) => {
    if (!tag.record?.publish || !isWordless(tag.record)) return tag;
    const outer = outerSpan(source, tag);
    const fence = spanAt(source.fences, outer.start)?.content;
    const limits = fence && fence.start <= outer.start ? fence : { start: 0, end: source.text.length };
    const [previous, next] = [tags[index - 1], tags[index + 1]].map((other) => other && outerSpan(source, other));
    const start = Math.max(limits.start, previous?.end ?? source.frontMatter?.end ?? 0);
    prose ??= replaceSpans(source.text, findOutlinerMarks(source), (mark) => GAP.repeat(mark.end - mark.start));
    const text = (from: number, to: number) => (prose ?? '').slice(from, to).replaceAll(GAP, '').normalize('NFC');
    const around = {
      before: text(start, outer.start),
      after: text(outer.end, Math.min(limits.end, next?.start ?? limits.end)),
    };
    const headline = headlineFrom(around, tag.record);
    return headline ? { ...tag, record: { ...tag.record, headline } } : tag;
  });
}

function headlineFrom(around: Record<'before' | 'after', string>, record: SavepointRecord): string | undefined {
  const sides = sidesOf(record);
  const sentence = sides.map((side) => nearestSentence(around[side], side)).find(Boolean);
  const { gap = '', marks, title } = (sides.includes('after') && HEADING_AT_START.exec(around.after)?.groups) || {};
  // A lesser heading after a blank line is more likely to open the next matter.
  const isOwn = marks === '#' || !/\n\s*\n/.test(gap) || !sentence;
  return title && isOwn ? oneLine(title) : sentence;
}
