import { MAY_HOLD_TAG, overlapsAny, type Span } from '../../../plugins/remark-savepoint/syntax.js';
import { parsedOf } from '../../chats/parsed.js';
import type { Conversation, Message } from '../../chats/types.js';
import { OMISSION } from '../../formats/shared/messages.js';
import { ABOUT_A_TEXT, askedSubject, MAY_HOLD_MOMENT, saysWhat, settlingWords, withoutFiller } from './wording.js';

/** A place in a chat that deserves a savepoint and has none. */
export interface Moment {
  message: Message;
  /** The sentence that shows it. */
  sentence: Span;
  headline: string;
  reason: string;
}

interface Sentence extends Span {
  text: string;
}

/** A longer message is mostly pasted, and its "I" may be anyone. */
const LONGEST_MESSAGE = 1200;
const LONGEST_HEADLINE = 220;
const SENTENCE = /\S.*?(?:[.!?]+(?<!\b(?:e\.g|i\.e|vs|etc)\.)(?=\s)|$)/gm;
const NOT_OWN_WORDS = new RegExp(String.raw`^\s*>.*|${OMISSION}|"[^"]{60,}"|“[^”]{60,}”`, 'gm');

export function momentsIn({ messages }: Conversation): Moment[] {
  const branch = messages.filter(({ kept }) => kept);
  return branch.flatMap((message, index) => {
    if (message.role !== 'user' || !MAY_HOLD_MOMENT.test(message.text)) return [];
    const next = branch.findIndex(({ role }, later) => later > index && role === 'user');
    if (branch.slice(index, next < 0 ? undefined : next).some(hasTag)) return [];
    const sentences = sentencesOf(message);
    const earlier = branch.slice(Math.max(0, index - 2), index).findLast(({ role }) => role === 'user');
    const moment = settled(sentences) ?? asked(sentences, message, earlier);
    return moment ? [{ message, ...moment }] : [];
  });
}

function settled(sentences: Sentence[]): Omit<Moment, 'message'> | undefined {
  for (const sentence of sentences) {
    const words = settlingWords(sentence.text);
    if (words) return { sentence, headline: asHeadline(sentence.text), reason: `The author wrote “${words}”.` };
  }
  return undefined;
}

/** The request may name its subject. Otherwise the subject is what the person said just before. */
function asked(sentences: Sentence[], message: Message, earlier?: Message): Omit<Moment, 'message'> | undefined {
  const isRequest = ({ text }: Sentence) => askedSubject(text, message.text) !== undefined;
  const sentence = sentences.find(isRequest);
  if (!sentence) return undefined;
  const before = earlier ? sentencesOf(earlier) : [];
  // That moment is suggested in its own right.
  if (settled(before)) return undefined;
  const statements = [sentences, before].flatMap((list) =>
    list
      .filter((other) => !isRequest(other) && !other.text.endsWith('?'))
      .sort((a, b) => b.text.length - a.text.length),
  );
  const subject = [askedSubject(sentence.text, message.text) ?? '', ...statements.map(({ text }) => text)].find(
    (text) => text.includes(' ') && saysWhat(text),
  );
  if (!subject) return undefined;
  return { sentence, headline: asHeadline(subject), reason: 'The author asked for a savepoint, and got no tag.' };
}

/** The person's own prose: no code, comment or quotation. */
function sentencesOf(message: Message): Sentence[] {
  const { text } = message;
  if (text.length > LONGEST_MESSAGE || ABOUT_A_TEXT.test(text)) return [];
  const { fences, comments } = parsedOf(message);
  const quotations = [...text.matchAll(NOT_OWN_WORDS)].map(spanOf);
  return [...text.matchAll(SENTENCE)]
    .map((match) => ({ ...spanOf(match), text: withoutFiller(match[0].trim()) }))
    .filter((sentence) => sentence.text.length <= LONGEST_HEADLINE)
    .filter((sentence) => ![fences, comments, quotations].some((spans: Span[]) => overlapsAny(spans, sentence)));
}

function spanOf({ 0: text, index }: RegExpExecArray): Span {
  return { start: index, end: index + text.length };
}

function hasTag(message: Message): boolean {
  return MAY_HOLD_TAG.test(message.text) && parsedOf(message).tags.length > 0;
}

function asHeadline(words: string): string {
  return words.replace(/^\p{Ll}(?=\p{Ll}*\b)/u, (letter) => letter.toUpperCase()).replace(/[,:;?]$/, '');
}
