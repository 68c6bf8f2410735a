import { isInExample, linesOf, type Source, textOf } from '../markdown/source.js';
import { isTooLarge } from '../text/limits.js';
import { isBlank } from '../text/lines.js';
import type { Span } from '../text/spans.js';
import { spanAt, spanFrom } from '../text/spans.js';
import { unescapeLike } from './escapes.js';
import { type Extent, endOfParagraph, findExtent } from './extent.js';
import { interpret } from './interpret.js';
import { hasProtocolField } from './keys.js';
import { findOpeners, type Opener } from './openers.js';
import { startWithPipes } from './pipes.js';
import { saysUnpublished } from './publish.js';
import { passedOver, type Verdict } from './result.js';
import type { TagRule } from './rules.js';
import { readSentence } from './sentence-tag.js';
import { hasHeadline, hasText, splitTag, type TagParts, type TagText } from './tag-parts.js';

/** An opener, and how far its tag may run. */
interface Candidate {
  source: Source;
  opener: Opener;
  start: number;
  /** Where the next opener starts. Only a properly closed tag may pass it. */
  next: number;
  limit: number;
}

interface CutTag extends Span {
  extent: Extent;
  text: TagText;
  parts: TagParts;
}

/** Reads every `<Savepoint`. Each is looked for only up to the next, which keeps the time linear. */
export function scanTags(source: Source): Verdict[] {
  const openers = findOpeners(source);
  const unquoted = openers.filter((opener) => !opener.isMention);
  const interrupting = openers.filter((opener) => opener.interrupts);
  const results: Verdict[] = [];
  let floor = 0;

  for (const opener of openers) {
    if (opener.start < floor) continue;
    const startOfNext = (others: Opener[]) => {
      const other = spanFrom(others, opener.end);
      return other ? startWithPipes(source, other, opener.end) : source.text.length;
    };
    const next = Math.min(startOfNext(opener.code ? openers : unquoted), opener.code?.end ?? source.text.length);
    const limit = opener.interrupts ? startOfNext(interrupting) : next;
    const result = readTag({ source, opener, start: startWithPipes(source, opener, floor), next, limit });
    if (result) results.push(result);
    floor = result?.end ?? opener.end;
  }
  return results;
}

function readTag(candidate: Candidate): Verdict | null {
  const { source, opener } = candidate;
  const cut = cutTag(candidate);
  if (!('parts' in cut)) return passedOver('tag-too-large', cut);

  const { extent, parts, text } = cut;
  if (/\w=\{/.test(text.head) && parts.prose.headline === null) return null;
  const isHeadlineOnly = parts.prose.headline !== null && extent.closer && !extent.bracket;
  const hasFields = hasProtocolField(parts.fields) || isHeadlineOnly;
  const content = hasFields
    ? parts
    : extent.closer && readSentence(text, parts, opener.startsLine && !spanAt(source.fences, opener.start));
  if (!content) return withoutFields(cut, opener);
  if (isInExample(source, opener.start)) return passedOver('tag-example', cut);
  if (opener.isMention) return passedOver('tag-mention', cut);

  // Nobody can tell where an unclosed tag was meant to end, so a mark anywhere before the next tag withholds it.
  const isWithheld = saysUnpublished(source.withComments.slice(cut.start, extent.closer ? cut.end : candidate.next));
  if (!extent.closer && !isWithheld && !hasHeadline(parts)) {
    const isDated = parts.fields.some(({ key }) => key === 'timestamp' || key === 'date');
    if (!opener.startsLine && !isDated) return passedOver('tag-mention', cut);
    if (!extent.bracket) return passedOver('unreadable-tag', cut);
  }

  const departures: TagRule[] = [];
  if (parts.isLegacy) departures.push('legacy-syntax');
  if (!extent.closer) departures.push('unclosed-tag');
  return interpret({ ...content, departures, isWithheld }, cut);
}

/** The tag's parts, or only its span when it is too large to read. */
function cutTag({ source, opener, start, next, limit }: Candidate): CutTag | Span {
  const lines = (from: number, to: number) => linesOf(source, { start: from, end: to }, opener.quoteDepth);
  const read = (from: number, to: number) =>
    unescapeLike(source.text.charAt(opener.start), textOf(source, { start: from, end: to }, opener.quoteDepth));
  const paragraphEnd = (from: number) => (from < next ? endOfParagraph(lines(from, next)) : undefined) ?? from;

  const extent = findExtent(lines(opener.end, limit), next);
  const { bracket, closer } = extent;
  const cutAt = (head: number, body: Span | undefined, end: number): CutTag | Span => {
    if (isTooLarge(source.text.slice(start, end))) return { start, end };
    const pipes = start < opener.start ? read(start, opener.start) : '';
    const text = { pipes, head: read(opener.end, head), body: body ? read(body.start, body.end) : null };
    return { start, end, extent, text, parts: splitTag(text) };
  };

  const mark = bracket ?? closer;
  if (!mark) return cutAt(paragraphEnd(opener.end), undefined, paragraphEnd(opener.end));
  if (bracket && closer) return cutAt(bracket.start, { start: bracket.end, end: closer.start }, closer.end);

  // A tag with no body of its own may take the next paragraph, and one more if that held only fields.
  const upTo = (end: number) => cutAt(mark.start, { start: mark.end, end }, end);
  const alone = cutAt(mark.start, undefined, mark.end);
  if (!('parts' in alone)) return alone;
  if (closer ? !alone.parts.isXml || hasText(alone.parts) : alone.parts.prose.headline !== null) return alone;
  const first = upTo(paragraphEnd(mark.end));
  if (!('parts' in first)) return hasProtocolField(alone.parts.fields) ? first : alone;
  return hasText(first.parts) ? first : upTo(paragraphEnd(first.end));
}

/** Reports what someone may have meant as a tag, and stays silent about other people's markup. */
function withoutFields(cut: CutTag, opener: Opener): Verdict | null {
  const { head, body } = cut.text;
  const isCutOff = !cut.extent.closer && !cut.extent.bracket;
  if (opener.isMention || cut.parts.isXml) return null;
  if (/^ +\d+[:-]\d/.test(head) || (opener.interrupts && (isCutOff || /^\s*\w+:/.test(head)))) {
    return passedOver('unreadable-tag', cut);
  }
  const holdsSentence = isBlank(head) && /\S\s+\S/.test(body ?? '');
  return cut.extent.closer && holdsSentence ? passedOver('tag-mention', cut) : null;
}
