// Decisions that are a short reply, such as "1." or "yes please". Their substance is in the assistant's turn.
import type { Message } from '../../../chats/types.js';
import type { Moment } from '../types.js';
import { ACCEPTED_PLAN, answered, gistOfPlan } from './picks.js';
import { asHeadline, LONGEST_HEADLINE, plain, proseOf, splitSentences } from './sentences.js';
import { CHORE, choiceIn, isAgreement, offerIn, recommendationIn, saysWhat } from './wording.js';

const LONGEST_REPLY = 1200;
const LONGEST_ANSWER = 120;
/** A question is open only if it stands this near the end of its message. */
const CLOSING = 500;
const ITEM =
  /^ {0,3}(?:[-*] )?(?:#{1,6} )?[*_]*(?:(?:option|approach|alternative) (?<named>\d|[a-e])(?:[.):]|(?=\**\s*(?:[:(—–-]|$)))|\(?(?<label>\d|[a-e])[.)](?=[\s*]))(?<words>.*(?:\n+(?![*#\d-]|[a-e][.)]|option )[^\n]+|\n +[^\n]+)*)/gim;
const TABLE_ROW = /^\|(.*)\|[^\S\n]*$/gm;
const LINES_TO_QUESTION = 12;
const HAS_OPTIONS =
  /\b(?:options?|approach(?:es)?|alternatives?|which|prefer|choose|pick|either|ways|would you like|want me|should (?:I|we))\b/i;

const WHAT_NEXT = /\b(?:proceed|continue|next|anything else|move on|first|further|additional|any)\b/i;
const ASKS_BACK = /^(?:\[|(?:is|are|do|does|did|can|could|what|why|how|where|which)\b)/i;
/** Not one that asks for a fact, nor one too short to say what it is about. */
const ASKS_TO_DECIDE = /^(?=(?:\S+ ){5}).*\b(?:should|shall|want|prefer|would you like|or)\b.*\?$/i;

type Gist = Pick<Moment, 'headline' | 'reason' | 'fields'>;

interface Item {
  label: string;
  /** It is called an option, and is not merely numbered. */
  isNamed: boolean;
  words: string;
  start: number;
}

export function repliesIn(message: Message, proposal: Message): Moment[] {
  if (message.text.length > LONGEST_REPLY) return [];
  const reply = proseOf(message);
  const mayReply = itemsIn(reply).length > 0 || choiceIn(reply) || isAgreement(reply) || reply.length <= LONGEST_ANSWER;
  if (!mayReply || reply === '') return [];

  const said = proseOf(proposal).replace(TABLE_ROW, asItem);
  const answers = numberedAnswers(reply, said);
  const gists =
    answers.length > 0 ? answers : [choice(reply, said) ?? acceptance(reply, said) ?? answer(reply, said) ?? []].flat();
  const sentence = { start: 0, end: `${message.text}\n`.indexOf('\n') };
  return gists.map((gist) => ({ message, sentence, basis: proposal, quote: reply, ...gist }));
}

function numberedAnswers(reply: string, said: string): Gist[] {
  const questions = itemsIn(said).filter(({ words }) => words.includes('?'));
  return itemsIn(reply).flatMap(({ label, words }) => {
    const item = questions.findLast((one) => one.label === label);
    const question = splitSentences(item?.words ?? '')
      .map(plain)
      .find((one) => ASKS_TO_DECIDE.test(one));
    const [first = ''] = splitSentences(plain(words));
    if (!question || !first || first.endsWith('?')) return [];
    return { headline: answered(question, first), reason: 'The author answered this question.' };
  });
}

function choice(reply: string, said: string): Gist | undefined {
  const label = choiceIn(reply);
  const items = itemsIn(said).filter((item) => item.label === label);
  const item = items.findLast(({ isNamed }) => isNamed) ?? items.at(-1);
  if (!item || !HAS_OPTIONS.test(said)) return undefined;
  const [line = '', ...below] = item.words.trim().split('\n').map(plain).filter(Boolean);
  const [first = '', ...rest] = splitSentences(line.replace(/^[\s:—–-]+/, ''));
  const headline = asHeadline(first.replace(/,? or$/, ''));
  if (!saysWhat(headline) || CHORE.test(headline)) return undefined;
  const context = [...rest, ...below.flatMap(splitSentences)].find(({ length }) => length <= LONGEST_HEADLINE);
  // "At commit time" means something only beside the question above the list.
  const question = splitSentences(said.slice(0, item.start))
    .slice(-LINES_TO_QUESTION)
    .findLast((one) => plain(one).endsWith('?'));
  const withQuestion = question && answered(plain(question).replace(/^[\w ]*question[\w ]*: */i, ''), headline);
  return { headline: withQuestion || headline, fields: { context }, reason: 'The author chose this option.' };
}

function acceptance(reply: string, said: string): Gist | undefined {
  if (!isAgreement(reply)) return undefined;
  const closing = closingSentences(said);
  const offer = closing.map(offerIn).findLast(Boolean);
  // "Yes" to a choice of two says nothing of which.
  if (offer && (CHORE.test(offer) || /\bor\b/.test(offer))) return undefined;
  const reason = 'The author accepted this proposal.';
  const fields = {
    context: /\b(?:but|except)\b/.test(reply) && reply.length <= LONGEST_HEADLINE ? asHeadline(reply) : undefined,
  };
  if (offer && saysWhat(offer.replace(/^\S+/, ''))) return { headline: `${asHeadline(offer)}.`, fields, reason };

  const advice = splitSentences(said).map(plain).map(recommendationIn).findLast(Boolean);
  if (advice && !CHORE.test(advice)) return { headline: asHeadline(advice), fields, reason };
  const isPlan = /^#{1,3} .*\b(?:plan|proposal)\b/im.test(said) || /^implement the plan\b/i.test(reply);
  const plan = isPlan ? gistOfPlan(said) : undefined;
  return plan && { ...plan, reason: ACCEPTED_PLAN };
}

/** To a question that offers a choice, or asks which. It must take up one of the question's words. */
function answer(reply: string, said: string): Gist | undefined {
  const question = closingSentences(said).findLast((sentence) => ASKS_TO_DECIDE.test(sentence));
  const [first = ''] = splitSentences(reply);
  if (!question || reply.includes('?') || first.length > LONGEST_ANSWER || CHORE.test(first) || !saysWhat(first))
    return undefined;
  if (WHAT_NEXT.test(question) || ASKS_BACK.test(first)) return undefined;
  const asked = new Set(question.toLowerCase().match(/\p{L}{4,}/gu));
  const takesUp = first
    .toLowerCase()
    .match(/\p{L}{4,}/gu)
    ?.some((word) => asked.has(word));
  const isAnswer = /\bor\b/.test(question) ? takesUp : /^(?:which|(?:what|where|how)\b.* should)\b/i.test(question);
  return isAnswer ? { headline: answered(question, first), reason: 'The author answered this question.' } : undefined;
}

function closingSentences(said: string): string[] {
  const start = said.lastIndexOf('\n', Math.max(0, said.length - CLOSING)) + 1;
  return splitSentences(said.slice(start)).map(plain);
}

/** A table of options reads as a list, with a row's other cells below its first. */
function asItem(_: string, row: string): string {
  const cells = row.split('|').map((cell) => cell.trim());
  return cells.join('\n ').replace(/^\**(\d|[A-E])\**\n /, '$1. ');
}

function itemsIn(text: string): Item[] {
  return [...text.matchAll(ITEM)].map(({ groups: { named, label = '', words = '' } = {}, index }) => ({
    start: index,
    label: (named ?? label).toLowerCase(),
    isNamed: named !== undefined,
    words,
  }));
}
