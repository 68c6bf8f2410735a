import { MAY_HOLD_TAG } from '../../../plugins/remark-savepoint/syntax.js';
import { fieldsOf, listOf } from '../../common/json.js';
import { nextPlace } from '../../migrations/first-words.js';
import type { LogMessage, Omission, Speech } from '../types.js';
import { cleanText } from './clean-text.js';

export const SILENCE: Speech = { role: null, text: '' };

/** Cleans what someone said. When nothing is left, it was not a message. */
export function speech(role: Speech['role'], said: string, omissions: Omission[] = []): Speech {
  if (role === null) return SILENCE;
  const whole = cleanText(said).trimEnd();
  const text = whole.slice(whole.lastIndexOf('\n', whole.length - whole.trimStart().length) + 1);
  if (omissions.length > 0) return { role, text, omissions };
  return text === '' ? SILENCE : { role, text };
}

export function leftOut(omission: Omission): string {
  return `[${omission} left out]`;
}

/** The paragraph that takes the place of an artifact in the middle of a reply. */
export const ARTIFACT = `\n\n${leftOut('Artifact')}\n\n`;

/** A pattern for a line that `leftOut` wrote. */
export const OMISSION = String.raw`^\[(?:Image|Attachment|Artifact) left out\]$`;

/** A message's words, below a line for each thing that was left out of it. */
export function shownText({ text, omissions }: Speech): string {
  return omissions ? joinBlocks([...omissions.map(leftOut), text]) : text;
}

/** A prompt that has turned out to come from a program, and not from the person. */
export function asInjected(said: Speech): Speech {
  return { role: said.role, text: '', omissions: undefined, injected: loggedWords(said) };
}

export function loggedWords({ injected, text }: Speech): string {
  return injected ?? text;
}

/** Every tag and checkpoint has one of these words, so a text without them needs no closer look. */
export const TAG_WORD = /savepoint|timeline/i;

export function mayHoldTag({ text }: { text: string }): boolean {
  return MAY_HOLD_TAG.test(text);
}

export function marksAt(line: number | null): LogMessage['marks'] {
  return line === null ? [] : [{ offset: 0, line }];
}

/** Appends to a conversation that is one line of messages with no ids of their own. */
export function append(messages: LogMessage[], said: Speech, time: number | null, marks: LogMessage['marks']): void {
  if (said.role === null) return;
  messages.push({ id: nextPlace(messages, said), parent: messages.at(-1)?.id ?? null, time, marks, ...said });
}

/** Gives each message the one before it as its parent. */
export function inOneLine(messages: Omit<LogMessage, 'parent'>[]): LogMessage[] {
  return messages.map((message, index) => ({ ...message, parent: messages[index - 1]?.id ?? null }));
}

/** Moves what was picked in machinery to the last message before it. */
export function withPicksOnTalk<Said extends Speech>(messages: Said[]): Said[] {
  const moved = [...messages];
  let last: number | undefined;
  for (const [index, { text, picks }] of messages.entries()) {
    if (text !== '') last = index;
    else if (picks && last !== undefined) {
      const message = moved[last] as Said;
      moved[last] = { ...message, picks: [...(message.picks ?? []), ...picks] };
    }
  }
  return moved;
}

/** The clean texts in a string or a list of blocks. Only blocks that are known to be shown are let through. */
export function textBlocks(content: unknown): string[] {
  const blocks = Array.isArray(content) ? content : [content];
  return blocks.flatMap((block) => {
    if (typeof block === 'string') return [cleanText(block)];
    const { type = 'text', text, thought } = fieldsOf(block);
    const isShown = typeof type === 'string' && /^(?:input_|output_)?text$/i.test(type) && !thought;
    return isShown && typeof text === 'string' ? [cleanText(text)] : [];
  });
}

/** The images and files among a list of blocks or attachments, as the tools of the field spell them. */
export function omissionsIn(blocks: unknown): Omission[] {
  return listOf(blocks).flatMap((block) => {
    const { type, content_type, inlineData, fileData } = fieldsOf(block);
    const kind = type ?? content_type ?? fieldsOf(inlineData ?? fileData).mimeType;
    if (typeof kind !== 'string') return [];
    if (/^(?:input_|local_?)?image/i.test(kind)) return 'Image';
    return /^(?:input_)?(?:file|document)$|\//.test(kind) ? 'Attachment' : [];
  });
}

/** One omission for each of a list of uploads. */
export function attachmentsIn(uploads: unknown): Omission[] {
  return listOf(uploads).map((upload) => omissionsIn([upload])[0] ?? 'Attachment');
}

export function joinBlocks(blocks: string[]): string {
  return blocks.filter((block) => block.trim() !== '').join('\n\n');
}

/** True for an id such as a UUID, which unrelated conversations do not share, and false for `u1`. */
export function isUnique(id: string): boolean {
  return id.length >= 16;
}
