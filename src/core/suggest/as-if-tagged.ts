// A suggestion is tried as a tag in its chat, so that it is filed, withheld and masked as any savepoint is.
import { byStart, mayHoldSavepoint, type Span } from '../../../plugins/remark-savepoint/syntax.js';
import { tagId } from '../../archive/ids.js';
import type { TrailSources } from '../../archive/settings.js';
import { parsedOf } from '../../chats/parsed.js';
import type { Conversation, Message } from '../../chats/types.js';
import { groupBy } from '../../common/group.js';
import type { Settings } from '../../config/settings.js';
import type { Snapshot } from '../snapshot.js';
import type { Candidate } from './types.js';

/**
 * The candidates' chats with their tags written in, and settings that publish only those. A published tag of the chat
 * is taken out. Any other stays and is hidden, so that the text around it is withheld here as it is everywhere.
 */
export function asIfTagged(candidates: Candidate[], shown: Snapshot): { sources: TrailSources; settings: Settings } {
  const hide = [...shown.settings.hide];
  const byMessage = groupBy(candidates, ({ message }) => message);

  function rewritten(message: Message, { projectForIds }: Conversation): Message {
    const own = byMessage.get(message) ?? [];
    if (own.length === 0 && !message.picks && !mayHoldSavepoint(message.text)) return message;
    const changes = own.map(({ sentence, tag }) => ({ ...placeBelow(sentence, message), text: `\n\n${tag}\n` }));
    for (const tag of parsedOf(message).tags) {
      const id = tagId(tag, projectForIds);
      if (shown.trail.byId.get(id)?.edited.length === 0) changes.push({ ...tag.outer, text: '' });
      else hide.push(id);
    }
    const text = changes
      .sort(byStart)
      .reduceRight((all, { start, end, text }) => all.slice(0, start) + text + all.slice(end), message.text);
    // What was picked is no part of an excerpt.
    const { id, parent, role, time, kept, origin } = message;
    return { id, parent, role, time, kept, origin, text };
  }

  const conversations = [...new Set(candidates.map(({ conversation }) => conversation))].map((conversation) => ({
    ...conversation,
    messages: conversation.messages.map((message) => rewritten(message, conversation)),
  }));
  const keep = [...shown.settings.keep, ...candidates.map(({ id }) => id)];
  const found = { files: [], folders: [], findings: [], excluded: [], usedGlobs: [], configuredFolders: [] };
  const { rules = [], lackingSecrets = [] } = candidates[0]?.found ?? {};
  return {
    sources: {
      conversations,
      collectedFiles: [],
      findings: [],
      filesRead: 0,
      bytesRead: 0,
      found: { ...found, rules, lackingSecrets },
    },
    settings: { ...shown.settings, hide, keep, edits: {}, links: [], threads: false },
  };
}

/** The end of a sentence's line. Inside code, a comment or a tag, a new tag would not count, so it goes above those. */
function placeBelow(sentence: Span, message: Message): Span {
  const { fences, comments, tags, skipped } = parsedOf(message);
  const closed: Span[] = [...fences, ...comments, ...tags.map(({ outer }) => outer), ...skipped];
  let at = `${message.text}\n`.indexOf('\n', sentence.end);
  const isAround = ({ start, end }: Span) => start < at && at <= end;
  for (let around = closed.find(isAround); around; around = closed.find(isAround)) at = around.start;
  return { start: at, end: at };
}
