// Finds decisions without a model: by the shape of an exchange, and by a few words that settle something.
import { MAY_HOLD_TAG } from '../../../../plugins/remark-savepoint/syntax.js';
import { parsedOf } from '../../../chats/parsed.js';
import type { Conversation, Message } from '../../../chats/types.js';
import type { Moment } from '../types.js';
import { ownWordsIn } from './own-words.js';
import { picksAfter, planIn } from './picks.js';
import { repliesIn } from './replies.js';
import { LONGEST_HEADLINE } from './sentences.js';

export function momentsIn({ messages }: Conversation): Moment[] {
  const branch = messages.filter(({ kept }) => kept);
  const moments = branch.flatMap((message, index): Moment[] => {
    if (message.role !== 'user' && !message.picks) return [];
    let end = index + 1;
    while (branch[end] && branch[end]?.role !== 'user') end++;
    if (branch.slice(index, end).some(hasTag)) return [];

    const [earlier, previous] = [branch[index - 2], branch[index - 1]];
    const said = message.role === 'user' ? saidIn(message, previous, earlier) : [];
    return [...said, ...picksAfter(message)];
  });
  // A headline that is cut could end in half a secret, which no mask would know.
  return moments.filter(({ headline }) => headline.length <= LONGEST_HEADLINE);
}

function saidIn(message: Message, previous?: Message, earlier?: Message): Moment[] {
  const proposal = previous?.role === 'assistant' && !hasTag(previous) ? previous : undefined;
  const lastPrompt = [previous, earlier].find((one) => one?.role === 'user');
  const { settled, stated } = ownWordsIn(message, lastPrompt);
  if (settled) return [settled];
  const replies = planIn(message) ?? (proposal ? repliesIn(message, proposal) : []);
  return replies.length > 0 ? replies : stated;
}

function hasTag(message: Message): boolean {
  return MAY_HOLD_TAG.test(message.text) && parsedOf(message).tags.length > 0;
}
