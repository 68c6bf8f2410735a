import { MAY_SUPERSEDE } from '../../../archive/suggested.js';
import type { Conversation, Message } from '../../../chats/types.js';
import type { Answer, Proposal } from '../../../store/answers.js';
import type { Moment } from '../types.js';
import { keysOf } from './message-keys.js';
import { lineOfQuote } from './quotes.js';

const REASON = 'A model worded this from the chat.';

/** The stored proposals whose messages are in these chats. */
export function proposedMoments(chats: Conversation[], answers: Answer[]): (Moment & { conversation: Conversation })[] {
  const proposals = answers.flatMap((answer) => answer.proposals);
  if (proposals.length === 0) return [];
  const places = new Map(
    chats.flatMap((conversation) =>
      Array.from(keysOf(conversation), ([message, key]) => [key, { conversation, message }] as const),
    ),
  );
  return proposals.flatMap((proposal) => {
    const place = places.get(proposal.message);
    if (!place) return [];
    const basis = places.get(proposal.basis ?? '')?.message;
    return { ...momentOf(proposal, place.message), basis, conversation: place.conversation };
  });
}

export function momentOf(
  { message: answerKey, quote, headline, context, keywords, supersedes, explains }: Proposal,
  message: Message,
): Moment {
  const fields = {
    context,
    keywords: keywords.join(),
    ...(supersedes && { function: 'revision', [MAY_SUPERSEDE]: supersedes }),
  };
  const reason = explains ? `A model proposes this context for ${explains}.` : REASON;
  return {
    message,
    sentence: lineOfQuote(quote, message.text),
    quote,
    headline,
    fields,
    reason,
    explains,
    answerKey,
  };
}
