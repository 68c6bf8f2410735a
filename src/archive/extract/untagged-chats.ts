// A kept suggestion and an assistant's call have no tag in their chat, so they are published from their collected
// copies. The chat itself can only take something away from those.
import type { Conversation, Sources } from '../../chats/types.js';
import { groupBy } from '../../common/group.js';
import { memoizeWeakly } from '../../common/memoize.js';
import { type Entry, entriesOf } from '../../store/entries.js';
import type { Extracted, Occurrence, ParsedConversation } from '../internal-types.js';
import { staysPrivate } from '../projects.js';
import type { ArchiveSettings } from '../settings.js';
import { SUGGESTED } from '../suggested.js';
import { lineBefore } from '../text/anchors.js';
import { LiveText } from '../text/live-text.js';
import { anchorsOf } from '../text/parts.js';
import { untagged } from './occurrences.js';
import { fileKey } from './paths.js';

const liveTextOf = memoizeWeakly((chat: Conversation) => new LiveText(chat));

/** Changes the copies whose chat has become private or has lost text. Gives where their logs now are. */
export function followChats(collected: Extracted, sources: Sources, settings: ArchiveSettings): Entry[] {
  const copies = collected.occurrences.filter(({ isCall, record }) => isCall || SUGGESTED in record.extra);
  if (copies.length === 0) return [];
  const all = [...sources.conversations, ...(sources.keptChats ?? [])];
  const [byId, byPath] = [groupBy(all, ({ id }) => id), groupBy(all, ({ messages }) => messages[0]?.origin.path)];
  const talks = new Map(collected.conversations.map((talk) => [talk.id, talk]));
  const paths = new Map(entriesOf(settings.state, 'source').map(({ key, path }) => [key, path]));

  return copies.flatMap((copy): Entry[] => {
    const talk = talks.get(copy.conversation);
    const [withId, inFile] = [byId.get(copy.conversation) ?? [], byPath.get(paths.get(copy.key)) ?? []];
    // A chat that was saved as text has its id from its first words, which may be edited, and which another may share.
    const moved = talk && inFile.length === 0 ? (sources.keptChats ?? []).filter((one) => hasTalk(one, talk)) : [];
    const edited = [...withId, ...inFile, ...moved]
      .flatMap((chat) => (talk && !copy.isCall && isText(chat) ? editsOf(chat, talk, copy) : []))
      .find(({ isSameChat }) => isSameChat);
    const isInItsFile = (chat: Conversation) =>
      inFile.some((one) => one === chat) || fileKey(chat.messages[0]?.origin.path ?? '') === copy.key;
    const chat = edited?.chat ?? withId.find((one) => !isText(one) || isInItsFile(one));
    const first = chat?.messages[0];
    if (!chat || !first) return [];

    const { isPrivate, privateFolders, folders } = untagged(chat, first);
    if (copy.isCall) {
      // An added savepoint stays, and only its talk goes.
      if (isPrivate || staysPrivate({ privateFolders }, settings)) copy.absence = 'withdrawn';
      return [];
    }
    // One that is withheld keeps its line in the store, by which it is known the next time.
    if (talk && edited && !edited.isInComment) talk.messages = edited.messagesLeft();
    copy.isPrivate ||= isPrivate || Boolean(edited?.isInComment);
    Object.assign(copy, { folders, privateFolders, sourcePath: first.origin.path });
    return [{ type: 'source', key: copy.key, path: first.origin.path }];
  });
}

function isText({ messages: [first] }: Conversation): boolean {
  return first !== undefined && first.role !== 'note' && first.origin.linesRunOn;
}

function hasTalk(chat: Conversation, { format, messages }: ParsedConversation): boolean {
  return (
    chat.format === format && isText(chat) && liveTextOf(chat).hasMostOf(messages.flatMap(({ parts }) => parts ?? []))
  );
}

/** What has become of a suggestion's talk in a chat that people can edit. */
function editsOf(chat: Conversation, talk: ParsedConversation, copy: Occurrence) {
  const live = liveTextOf(chat);
  const own = talk.messages.find(({ id }) => id === copy.message)?.parts ?? [];
  const line = lineBefore(own, anchorsOf(own).get(copy.id) ?? 0);
  const replies = talk.messages.flatMap(({ parent, parts }) => (parent === copy.message && parts) || []);
  return {
    chat,
    isSameChat: live.resembles([...own, ...replies]),
    isInComment: live.hidesPartOf(line),
    messagesLeft: () =>
      talk.messages.map((message) => {
        const parts = message.parts && live.withoutLostLines(message.parts);
        return { ...message, parts, collectedParts: parts };
      }),
  };
}
