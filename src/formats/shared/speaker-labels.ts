// Finds the messages of a chat that was saved as text, with a label before each.
import { type Heading, type Outline, outlineOf } from '../../../plugins/remark-savepoint/outline.js';
import { type Span, spanAt } from '../../../plugins/remark-savepoint/syntax.js';
import { readTags } from '../../tags/read-tags.js';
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

/** None unless both a person and an assistant speak. The front matter ends at `from`. */
export function findLabels(text: string, from: number, path: string): Label[] {
  let outline: Outline | undefined;
  const isQuoted = (start: number) => {
    outline ??= outlineOf(text, path);
    const fence = spanAt(outline.fences, start);
    // A reply that is cut off can leave its fence open, and that must not swallow the rest of the chat.
    return start < from || spanAt(outline.comments, start) || (fence && fence.content.end < fence.end);
  };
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
export function findMessageEnds(text: string, labels: Label[], path: string): number[] {
  const headings = headingsOf(text, labels, path);
  const first = labels[0] as Label;
  const style = text.slice(first.start, first.end);
  const standsAlone = labels.every(({ end }) => /^[^\S\n]*(?:\n|$)/.test(text.slice(end, end + 9)));
  const isExport = style.includes('said') || (standsAlone && /\.(?:txt|log)$/i.test(path));
  const isJotted = !standsAlone && !style.includes('**');
  /** That of the heading under which the chat stands. */
  let level = headings.findLast(({ start }) => start < first.start)?.level ?? 0;

  return labels.map(({ end, next }) => {
    const inside = headings.filter(({ start }) => start >= end && start < next);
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

/** Not a tag's headline, a label, a line above a lone sign, or the last line of a message with a rule under it. */
function headingsOf(text: string, labels: Label[], path: string): Heading[] {
  const { headings } = outlineOf(text, path);
  const { tags, skipped } = headings.length > 0 ? readTags(text, path) : { tags: [], skipped: [] };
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
