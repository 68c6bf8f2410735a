// Decisions that a tool has recorded as such: an option that was picked, or a plan that was approved.
import type { Message } from '../../../chats/types.js';
import type { Moment } from '../types.js';
import { asHeadline, plain, proseOf, splitSentences } from './sentences.js';
import { saysWhat } from './wording.js';

export const ACCEPTED_PLAN = 'The author accepted this plan.';

/** What Claude Code and Codex write for the person, when a plan is approved into a fresh chat. */
const PLAN_PROMPT = /^(?:please )?implement (?:the following|this) plan:/i;
const PLAN_LABEL =
  /^(?:(?:implementation|proposed|revised|updated) )?plan\b\s*(?:[:—–-]|for|to)?\s*|\s*[:—–-]?\s*(?:implementation )?plan$/gi;
const USUAL_SECTION = /^(?:context|summary|overview|goals?|background|problem|steps|changes|approach|implementation)$/i;
const LONGEST_CONTEXT = 400;

export function picksAfter(message: Message): Moment[] {
  const sentence = { start: message.text.length, end: message.text.length };
  return (message.picks ?? []).flatMap((pick) => {
    if ('plan' in pick) {
      const plan = gistOfPlan(proseOf(message));
      return plan ? { message, sentence, quote: plan.headline, reason: ACCEPTED_PLAN, ...plan } : [];
    }
    const headline = answered(pick.question, pick.answer);
    return { message, sentence, quote: plain(pick.answer), headline, reason: 'The author picked this answer.' };
  });
}

export function planIn(message: Message): Moment[] | undefined {
  const [opening] = PLAN_PROMPT.exec(message.text) ?? [];
  const plan = opening && gistOfPlan(proseOf(message).slice(opening.length));
  return plan ? [{ message, sentence: { start: 0, end: opening.length }, reason: ACCEPTED_PLAN, ...plan }] : undefined;
}

/** The last question of a text, and then its answer. */
export function answered(question: string, answer: string): string {
  const asked = splitSentences(plain(question)).findLast((one) => one.endsWith('?')) ?? `${plain(question)}:`;
  return `${asked} ${asHeadline(plain(answer))}`;
}

/** A plan's title and its first paragraph. Without a title, its first sentence. */
export function gistOfPlan(text: string): Pick<Moment, 'headline' | 'fields'> | undefined {
  const blocks = text.slice(Math.max(0, text.search(/^#{1,3} /m))).split(/\n\s*\n|(?<=^#.*)\n/m);
  const heading = blocks.find((block) => block.startsWith('#'));
  const title = plain(heading ?? '').replace(PLAN_LABEL, '');
  const paragraph = plain(
    blocks.find((block) => /^\s*[^\s#|]/.test(block))?.split(/\n(?=\s*(?:[-*]|\d+\.) )/)[0] ?? '',
  );
  const [first = '', second = ''] = splitSentences(paragraph);
  if (!saysWhat(title) || USUAL_SECTION.test(title))
    return saysWhat(first) ? { headline: asHeadline(first) } : undefined;
  const context = [`${first} ${second}`, first].find(({ length }) => length <= LONGEST_CONTEXT);
  return { headline: asHeadline(title), fields: { context } };
}
