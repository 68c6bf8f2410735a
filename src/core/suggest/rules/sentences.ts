import { overlapsAny, type Span } from '../../../../plugins/remark-savepoint/syntax.js';
import { parsedOf } from '../../../chats/parsed.js';
import type { Message } from '../../../chats/types.js';
import { OMISSION } from '../../../formats/shared/messages.js';
import { unseenSpans, without } from '../../../tags/unseen.js';
import { ABOUT_A_TEXT, withoutFiller } from './wording.js';

export interface Sentence extends Span {
  text: string;
}

export const LONGEST_HEADLINE = 220;
/** A longer message is mostly pasted, and its "I" may be anyone. */
const LONGEST_MESSAGE = 1200;
const SENTENCE = /\S.*?(?:[.!?]+(?<!\b(?:e\.g|i\.e|vs|etc)\.)\**(?=\s)|$)/gm;
const NOT_OWN_WORDS = new RegExp(String.raw`^\s*>.*|${OMISSION}|"[^"]{60,}"|“[^”]{60,}”`, 'gm');

/** The person's own prose: no code, comment or quotation. */
export function sentencesOf(message: Message): Sentence[] {
  const { text } = message;
  if (text.length > LONGEST_MESSAGE || ABOUT_A_TEXT.test(text)) return [];
  const { fences, comments } = parsedOf(message);
  const quotations = [...text.matchAll(NOT_OWN_WORDS)].map(spanOf);
  return [...text.matchAll(SENTENCE)]
    .map((match) => ({ ...spanOf(match), text: withoutFiller(match[0].trim()) }))
    .filter((sentence) => sentence.text.length <= LONGEST_HEADLINE)
    .filter((sentence) => ![fences, comments, quotations].some((spans: Span[]) => overlapsAny(spans, sentence)));
}

/** A message without its code, its tags and what is private in it. */
export function proseOf(message: Message): string {
  const parsed = parsedOf(message);
  const tags = parsed.tags.map(({ outer }) => outer);
  return without(message.text, [...parsed.fences, ...unseenSpans(parsed), ...tags, ...parsed.skipped]).trim();
}

export function splitSentences(text: string): string[] {
  return text.match(SENTENCE) ?? [];
}

/** Without the marks of Markdown, other than those of code. */
export function plain(text: string): string {
  return text
    .replace(/^[\s>#]*(?:[-*•]\s+|\d{1,2}[.)]\s+)?/, '')
    .replace(/\*\*|\s*\(recommended\)/gi, '')
    .replace(/\s+/g, ' ')
    .trim();
}

/** Only a plain word gets a capital, since a name such as os.Hostname or pkg/spi would be another with one. */
export function asHeadline(words: string): string {
  return words
    .replace(/^\p{Ll}(?=[\p{Ll}'’-]*(?:[,:]|[.;!?]*(?:\s|$)))/u, (letter) => letter.toUpperCase())
    .replace(/[,:;?]$/, '');
}

function spanOf({ 0: text, index }: RegExpExecArray): Span {
  return { start: index, end: index + text.length };
}
