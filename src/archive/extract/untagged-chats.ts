// A kept suggestion and an assistant's call have no tag in their chat, so only their collected copies tie them to it.
import { parsedOf } from '../../chats/parsed.js';
import type { Conversation } from '../../chats/types.js';
import { entriesOf } from '../../store/entries.js';
import type { Extracted, ParsedConversation } from '../internal-types.js';
import { staysPrivate } from '../projects.js';
import type { ArchiveSettings } from '../settings.js';
import { SUGGESTED } from '../suggested.js';
import { hasLinesOf, sharesLine } from '../text/anchors.js';
import { untagged } from './occurrences.js';

interface Live {
  chats: Conversation[];
  parsed: ParsedConversation[];
}

/** Withholds the copies whose chat, or whose own line in it, has become private since they were made. */
export function followChats(collected: Extracted, live: Live, settings: ArchiveSettings): void {
  const copies = collected.occurrences.filter(({ isCall, record }) => isCall || SUGGESTED in record.extra);
  if (copies.length === 0) return;
  const [chats, now, then] = [byId(live.chats), byId(live.parsed), byId(collected.conversations)];
  const wasPrivate = new Set(entriesOf(settings.state, 'copy').flatMap(({ id, is }) => (is === 'private' ? id : [])));

  for (const copy of copies) {
    const chat = chats.get(copy.conversation);
    const message = chat?.messages.find(({ id }) => id === copy.message);
    const first = message ?? chat?.messages[0];
    if (!chat || !first) continue;
    const { isPrivate, privateFolders } = untagged(chat, first);
    if (copy.isCall) {
      // An added savepoint stays, and only its talk goes.
      if (isPrivate || staysPrivate({ privateFolders }, settings)) copy.absence = 'withdrawn';
      continue;
    }
    const [was, is] = [then, now].map((all) => partsOf(all.get(chat.id), copy.message));
    // Once it has been collected again, the copy lacks the line too.
    const hasLostLine = wasPrivate.has(copy.id) || !hasLinesOf(was ?? [], is ?? [], new Set([copy.id]));
    const isInComment = hasLostLine && parsedOf(first).comments.length > 0;
    Object.assign(copy, { privateFolders, isPrivate: copy.isPrivate || isPrivate || isInComment });
  }
}

/**
 * Such a chat may be known only by its first words, and another that opens alike must not lend its talk. One that was
 * merely edited still has its savepoints' lines, or some other line after its opening.
 */
export function isSameTalk(live: ParsedConversation, copy: ParsedConversation, savepoints: Set<string>): boolean {
  const messages = byId(live.messages);
  const pairs = copy.messages.map(({ id, parts }) => [parts ?? [], messages.get(id)?.parts ?? []] as const);
  return (
    pairs.every(([was, is]) => hasLinesOf(was, is, savepoints)) ||
    pairs.slice(1).some(([was, is]) => sharesLine(was, is))
  );
}

function partsOf(conversation: ParsedConversation | undefined, message: string) {
  return conversation?.messages.find(({ id }) => id === message)?.parts;
}

function byId<Item extends { id: string }>(items: Item[]): Map<string, Item> {
  return new Map(items.map((item) => [item.id, item]));
}
