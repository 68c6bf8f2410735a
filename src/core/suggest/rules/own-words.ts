// Decisions that the person put into words of their own.
import type { Message } from '../../../chats/types.js';
import type { Moment } from '../types.js';
import { asHeadline, plain, type Sentence, sentencesOf } from './sentences.js';
import { askedSubject, MAY_HOLD_MOMENT, saysWhat, settlingWords, statesRule } from './wording.js';

/** `settled` says in so many words that it is a decision, and `stated` only reads as a rule or an objection. */
export function ownWordsIn(message: Message, earlier?: Message): { settled?: Moment | undefined; stated: Moment[] } {
  if (!MAY_HOLD_MOMENT.test(message.text)) return { stated: [] };
  const sentences = sentencesOf(message);
  const rule = sentences.find(({ text }) => statesRule(text));
  const reason = 'The author stated how it should be.';
  return {
    settled: settledIn(message, sentences) ?? askedIn(message, sentences, earlier),
    stated: rule ? [{ message, sentence: rule, headline: asHeadline(plain(rule.text)), reason }] : [],
  };
}

function settledIn(message: Message, sentences: Sentence[]): Moment | undefined {
  for (const sentence of sentences) {
    const words = settlingWords(sentence.text);
    if (words)
      return { message, sentence, headline: asHeadline(sentence.text), reason: `The author wrote “${words}”.` };
  }
  return undefined;
}

/** The request may name its subject. Otherwise the subject is what the person said just before. */
function askedIn(message: Message, sentences: Sentence[], earlier?: Message): Moment | undefined {
  const isRequest = ({ text }: Sentence) => askedSubject(text, message.text) !== undefined;
  const sentence = sentences.find(isRequest);
  if (!sentence) return undefined;
  const before = earlier ? sentencesOf(earlier) : [];
  // That moment is suggested in its own right.
  if (before.some(({ text }) => settlingWords(text))) return undefined;
  const statements = [sentences, before].flatMap((list) =>
    list
      .filter((other) => !isRequest(other) && !other.text.endsWith('?'))
      .sort((a, b) => b.text.length - a.text.length),
  );
  const subject = [askedSubject(sentence.text, message.text) ?? '', ...statements.map(({ text }) => text)].find(
    (text) => text.includes(' ') && saysWhat(text),
  );
  if (!subject) return undefined;
  const basis = before.some(({ text }) => text === subject) ? earlier : undefined;
  const reason = 'The author asked for a savepoint, and got no tag.';
  // Released ids were made from this headline with a capital even on a name.
  const headline = asHeadline(subject.replace(/^\p{Ll}(?=\p{Ll}*\b)/u, (letter) => letter.toUpperCase()));
  return { message, sentence, basis, headline, reason };
}
