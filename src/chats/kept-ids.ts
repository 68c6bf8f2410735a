// Where a log gives no ids, a chat's id is made from its words up to its first tag. Those change when an answer is
// regenerated or a tag is added, so a trail remembers each such chat by what stays, and gives it the id that it had.
import { basename, dirname } from 'node:path';
import { digest } from '../common/digest.js';
import { groupBy } from '../common/group.js';
import { keyOf } from '../formats/reading/tag-tally.js';
import { isUnique } from '../formats/shared/messages.js';
import { entriesOf, type KnownChat } from '../store/entries.js';
import { readState } from '../store/state.js';
import { without } from '../tags/unseen.js';
import type { LinkedMessage } from './tree.js';

const [PROMPTS_KEPT, TAGS_KEPT] = [2, 8];

export function knownChatsOf(root: string): KnownChat[] {
  return entriesOf(readState(root), 'chat');
}

/**
 * What to remember of each conversation, with the id that it is to have. Undefined for one whose id needs no help.
 * @param ids Those that their words give.
 */
export function recognise(chats: LinkedMessage[][], ids: string[], known: KnownChat[]): (KnownChat | undefined)[] {
  const present = chats.map((messages, index) => describe(messages, ids[index] as string));
  const live = present.filter((chat) => chat !== undefined);
  const byWords = new Map(known.map((chat) => [chat.byWords, chat]));
  const formers = new Map(
    live.flatMap((chat) => (byWords.has(chat.id) ? [[chat, byWords.get(chat.id) as KnownChat]] : [])),
  );

  const claimed = new Set(formers.values());
  const lost = groupBy(
    known.filter((chat) => !claimed.has(chat)),
    ({ prompts }) => prompts[0],
  );
  for (const [opening, changed] of groupBy(
    live.filter((chat) => !formers.has(chat)),
    ({ prompts }) => prompts[0],
  )) {
    for (const former of lost.get(opening) ?? []) {
      const [chat, rival] = changed.filter((one) => isSameChat(one, former));
      const hasRival = rival || lost.get(opening)?.some((other) => other !== former && chat && isSameChat(chat, other));
      if (chat && !hasRival) formers.set(chat, former);
    }
  }

  const taken = new Set([...formers.values()].map(({ id }) => id));
  return present.map((chat) => {
    if (!chat) return undefined;
    // An old copy can turn up with the words that gave the id.
    return { ...chat, id: formers.get(chat)?.id ?? (taken.has(chat.id) ? digest(chat.id, chat.file) : chat.id) };
  });
}

function describe(messages: LinkedMessage[], id: string): KnownChat | undefined {
  const [first] = messages;
  if (!first || first.role === 'note' || isUnique(first.id)) return undefined;
  const prompts: string[] = [];
  for (const { role, text, parsed } of messages) {
    if (prompts.length === PROMPTS_KEPT) break;
    const words = role === 'user' && without(text, parsed?.tags.map(({ outer }) => outer) ?? []).replace(/\s/g, '');
    if (words) prompts.push(digest(words));
  }
  // A first prompt may be instructions that many chats share, with a tag in them.
  const tags = messages.slice(1).flatMap(({ parsed }) => parsed?.tags.map(keyOf) ?? []);
  const { path, member } = first.file;
  const file = digest(basename(dirname(path)), basename(path), member ?? '');
  return { type: 'chat', id, byWords: id, file, prompts, tags: tags.slice(0, TAGS_KEPT) };
}

function isSameChat(one: KnownChat, other: KnownChat): boolean {
  const opensAlike = one.prompts.every((prompt, at) => (other.prompts[at] ?? prompt) === prompt);
  return opensAlike && (one.file === other.file || one.tags.some((tag) => other.tags.includes(tag)));
}
