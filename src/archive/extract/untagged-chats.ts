// A kept suggestion and an assistant's call have no tag in their chat, so only their collected copies tie them to it.
import { parsedOf } from '../../chats/parsed.js';
import type { Conversation } from '../../chats/types.js';
import { type Entry, entriesOf } from '../../store/entries.js';
import type { Extracted, ParsedConversation } from '../internal-types.js';
import { staysPrivate } from '../projects.js';
import type { ArchiveSettings } from '../settings.js';
import { SUGGESTED } from '../suggested.js';
import { hasLinesOf, sharesLine, withOnlyLinesOf } from '../text/anchors.js';
import { untagged } from './occurrences.js';

interface Live {
  chats: Conversation[];
  parsed: ParsedConversation[];
}

/** Withholds the copies whose chat, or whose own line in it, has become private. Gives where their logs now are. */
export function followChats(collected: Extracted, live: Live, settings: ArchiveSettings): Entry[] {
  const copies = collected.occurrences.filter(({ isCall, record }) => isCall || SUGGESTED in record.extra);
  if (copies.length === 0) return [];
  const [chats, now, then] = [byId(live.chats), byId(live.parsed), byId(collected.conversations)];
  const wasPrivate = new Set(entriesOf(settings.state, 'copy').flatMap(({ id, is }) => (is === 'private' ? id : [])));

  return copies.flatMap((copy): Entry[] => {
    const chat = chats.get(copy.conversation);
    const message = chat?.messages.find(({ id }) => id === copy.message);
    const first = message ?? chat?.messages[0];
    if (!chat || !first) return [];
    const { isPrivate, privateFolders, folders } = untagged(chat, first);
    if (copy.isCall) {
      // An added savepoint stays, and only its talk goes.
      if (isPrivate || staysPrivate({ privateFolders }, settings)) copy.absence = 'withdrawn';
      return [];
    }
    const [was, is] = [then, now].map((all) => partsOf(all.get(chat.id), copy.message));
    // Once it has been collected again, the copy lacks the line too.
    const hasLostLine = wasPrivate.has(copy.id) || !hasLinesOf(was ?? [], is ?? [], new Set([copy.id]));
    const isInComment = hasLostLine && parsedOf(first).comments.length > 0;
    const { path } = first.origin;
    Object.assign(copy, {
      folders,
      privateFolders,
      sourcePath: path,
      isPrivate: copy.isPrivate || isPrivate || isInComment,
    });
    return [{ type: 'source', key: copy.key, path }];
  });
}

/**
 * Whether the live text can take these savepoints in: each still follows its line in the same message, or that message
 * is gone altogether, as from an earlier and shorter copy of the log.
 */
export function isInPlace(live: ParsedConversation, copy: ParsedConversation, savepoints: Set<string>): boolean {
  const messages = byId(live.messages);
  return copy.messages.every(({ id, parts }) => {
    const own = messages.get(id);
    if (own || !parts?.some((part) => 'savepoint' in part))
      return hasLinesOf(parts ?? [], own?.parts ?? [], savepoints);
    return !hasLinesOf(parts, allPartsOf(live), savepoints);
  });
}

/**
 * The copy of a chat that has been edited, without the lines that the chat has lost. If the two share no line after
 * their opening, the live one is another chat that merely opens alike, and the copy stays whole.
 */
export function withoutLostLines(copy: ParsedConversation, live: ParsedConversation): ParsedConversation {
  const liveParts = allPartsOf(live);
  if (!copy.messages.slice(1).some(({ parts }) => sharesLine(parts ?? [], liveParts))) return copy;
  const messages = copy.messages.map((message) => {
    const parts = message.parts && withOnlyLinesOf(message.parts, liveParts);
    return { ...message, parts, collectedParts: parts };
  });
  return { ...copy, messages };
}

function allPartsOf({ messages }: ParsedConversation) {
  return messages.flatMap(({ parts }) => parts ?? []);
}

function partsOf(conversation: ParsedConversation | undefined, message: string) {
  return conversation?.messages.find(({ id }) => id === message)?.parts;
}

function byId<Item extends { id: string }>(items: Item[]): Map<string, Item> {
  return new Map(items.map((item) => [item.id, item]));
}
