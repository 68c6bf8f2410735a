// Finds the messages of a chat that was saved as text, with a label before each.
import { isClosed } from '../../../plugins/remark-savepoint/code.js';
import { type Span, spanAt } from '../../../plugins/remark-savepoint/syntax.js';
import { groupBy } from '../../common/group.js';
import type { ParsedText } from '../../tags/parse-text.js';
import type { Speech } from '../types.js';

const USER = 'You|User|Human|Me';
const ASSISTANT = 'Assistant|ChatGPT|Claude|Gemini|Copilot|AI';
const MACHINERY = 'System|Developer|Tool';
const SPEAKER = `(?:(${USER})|(${ASSISTANT})|${MACHINERY})`;

/** A chat keeps to one style, so that a line in another style is only part of a message. */
const LABEL_STYLES = [
  new RegExp(`^(?:#{1,6} |\\*\\*)?${SPEAKER}[ \xa0]said:(?:\\*\\*)?`, 'gm'),
  new RegExp(`^(?:#{1,6} )?\\*\\*${SPEAKER}(?::\\*\\*|\\*\\*:)`, 'gim'),
  /^(?:(user|human)|(assistant)|system|developer|tool):(?!\S)/gm,
  /^(?:(User|Human|USER|HUMAN)|(Assistant|ASSISTANT)|System|SYSTEM):(?!\S)/gm,
];

export interface Label extends Span {
  role: Speech['role'];
  /** Where the next label starts, or the text ends. */
  next: number;
}

type Heading = ParsedText['headings'][number];

/** A text has labels only if both a person and an assistant speak in it. */
export function findLabels({ text, fences, comments, frontMatter }: ParsedText): Label[] {
  // A reply that is cut off can leave its fence open, and that must not swallow the rest of the chat.
  const closed = fences.filter(isClosed);
  const isQuoted = (start: number) =>
    start < (frontMatter?.end ?? 0) || spanAt(comments, start) || spanAt(closed, start);
  for (const style of LABEL_STYLES) {
    const found = [...text.matchAll(style)].filter(({ index }) => !isQuoted(index));
    if (!found.some((match) => match[1]) || !found.some((match) => match[2])) continue;
    return found.map(({ 0: label, 1: user, 2: assistant, index }, at) => ({
      role: user ? 'user' : assistant ? 'assistant' : null,
      start: index,
      end: index + label.length,
      next: found[at + 1]?.index ?? text.length,
    }));
  }
  return [];
}

/**
 * For each label, where its message ends: at the next label, or sooner at a heading of the note around the chat.
 * Replies have headings too. When in doubt a heading is the note's, since what follows it may be private.
 */
export function findMessageEnds(parsed: ParsedText, labels: Label[], path: string): number[] {
  const { text } = parsed;
  const headings = headingsOf(parsed, labels);
  const messages = labels.map(({ end, next }) => ({ start: end, end: next }));
  const headingsIn = groupBy(headings, ({ start }) => spanAt(messages, start));
  const first = labels[0] as Label;
  const style = text.slice(first.start, first.end);
  const standsAlone = labels.every(({ end }) => /^[^\S\n]*(?:\n|$)/.test(text.slice(end, end + 9)));
  const isExport = style.includes('said') || (standsAlone && /\.(?:txt|log)$/i.test(path));
  const isJotted = !standsAlone && !style.includes('**');
  /** The level of the heading that the chat stands under. */
  let level = headings.findLast(({ start }) => start < first.start)?.level ?? 0;

  return labels.map(({ end, next }, index) => {
    const inside: Heading[] = headingsIn.get(messages[index]) ?? [];
    const opening = inside[0] && text.slice(end, inside[0].start).trim() === '' ? inside[0] : undefined;
    const isTheNotes = (heading: Heading) => {
      if (text.slice(heading.end, next).trim() === '' && next < text.length) return true;
      if (opening && (heading === opening || heading.level > opening.level)) return false;
      return heading.level <= level || (!isExport && (isJotted || heading.level === 1 || next === text.length));
    };
    const boundary = inside.find(isTheNotes);
    if (boundary) level = inside.at(-1)?.level ?? level;
    return boundary?.start ?? next;
  });
}

/** Leaves out what only looks like a heading: a tag's `#` line, a label, and a line that a divider happens to follow. */
function headingsOf({ text, headings, tags, skipped }: ParsedText, labels: Label[]): Heading[] {
  const labelStarts = new Set([...labels.map(({ start }) => start), text.length]);
  const isRuled = ({ start, end }: Heading) => {
    const following = end + (/^\s*/.exec(text.slice(end, end + 99))?.[0].length ?? 0);
    const written = text.slice(start, end);
    return /\n[=-]{1,2}\s*$/.test(written) || (/\n-+\s*$/.test(written) && labelStarts.has(following));
  };
  return headings.filter(
    (heading) =>
      !labelStarts.has(heading.start) &&
      !isRuled(heading) &&
      ![tags, skipped].some((spans) => spanAt<Span>(spans, heading.start)),
  );
}
