// A chat that is saved as text has only the branch that was on the screen. Saved again after an answer was
// regenerated, it has other words at the same places.
import { digest } from '../common/digest.js';
import { mayHoldTag } from '../formats/shared/messages.js';
import type { LogMessage, SourceLog } from '../formats/types.js';

/** Many chats open alike, even with a tag. So these must share a reply and a tag, and then part at a reply. */
export function isRegenerated(one: SourceLog, other: SourceLog): boolean {
  const parting = partingOf(one.messages, other.messages);
  const shared = one.messages.slice(0, parting);
  const partsAtReply = [one, other].every(
    ({ document, messages }) => document && messages[parting]?.role === 'assistant',
  );
  return partsAtReply && shared.some(mayHoldTag) && shared.some(({ role }) => role === 'assistant');
}

/** Whether one is the other, saved again after it had grown. */
export function isSavedAgain({ document, messages }: SourceLog, other: SourceLog): boolean {
  if (!document || messages.length === other.messages.length) return false;
  return partingOf(messages, other.messages) === Math.min(messages.length, other.messages.length);
}

/** Gives the messages in which a copy parts from the earlier ones ids of their own, so that they form a branch. */
export function withBranches(copies: SourceLog[]): SourceLog[] {
  if (copies.length === 1 || !copies[0]?.document) return copies;
  const branched: SourceLog[] = [];
  let hasParted = false;
  for (const copy of copies) {
    const { messages } = copy;
    const partings = branched.map((earlier) => partingOf(earlier.messages, messages));
    const parting = Math.max(0, ...partings);
    const nearest = branched[partings.indexOf(parting)]?.messages ?? messages;
    const isNew = branched.length > 0 && parting < Math.min(nearest.length, messages.length);
    // A copy that only goes on from another stays on that one's branch.
    const branch = isNew
      ? `~${digest(nearest[parting - 1]?.id ?? '', messages[parting]?.text ?? '')}`
      : branchOf(nearest.at(-1));
    const ids = messages.map(({ id }, at) => (at < parting ? (nearest[at]?.id ?? id) : id + branch));
    hasParted ||= isNew;
    branched.push({
      ...copy,
      messages: messages.map((message, at) => ({ ...message, id: ids[at] as string, parent: ids[at - 1] ?? null })),
      // Nothing says which copy is the newer, so each counts as a chat of its own, and abandons nothing.
      session: ids.at(-1) ?? null,
    });
  }
  return hasParted ? branched : copies;
}

function branchOf(message: LogMessage | undefined): string {
  return /~\w+$/.exec(message?.id ?? '')?.[0] ?? '';
}

/** How many messages two copies share. The last of a copy may be unfinished, or may run on into the foot of a page. */
function partingOf(one: LogMessage[], other: LogMessage[]): number {
  const length = Math.min(one.length, other.length);
  const parting = one.slice(0, length).findIndex(({ text }, at) => {
    const theirs = other[at]?.text ?? '';
    return text !== theirs && !(at === length - 1 && (text.startsWith(theirs) || theirs.startsWith(text)));
  });
  return parting === -1 ? length : parting;
}
