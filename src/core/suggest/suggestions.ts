// A suggestion is tried as a tag in its chat, so that it is filed, withheld and masked as any savepoint is.
import { tagId } from '../../archive/ids.js';
import { SUGGESTED, type TrailSources } from '../../archive/types.js';
import { linesAt } from '../../chats/origin.js';
import { readChatsWith } from '../../chats/read-every-chat.js';
import type { Conversation, Message } from '../../chats/types.js';
import type { Place } from '../../common/finding.js';
import { groupBy } from '../../common/group.js';
import { newestFirst } from '../../common/order.js';
import { displayPath } from '../../common/paths.js';
import type { Settings } from '../../config/settings.js';
import { readTags } from '../../tags/read-tags.js';
import type { Savepoint } from '../../trail/types.js';
import { idOf, newRecord, tagFor } from '../add/new-tag.js';
import { previewFrom, type Snapshot } from '../snapshot.js';
import { findSources } from '../sources.js';
import { withoutDismissed } from './dismissed.js';
import { type Moment, momentsIn } from './moments.js';
import { MAY_HOLD_MOMENT } from './wording.js';

/** A moment, with the tag that it would get. None of it is masked. */
export interface Candidate extends Moment {
  id: string;
  tag: string;
  conversation: Conversation;
  /** The files among which it was found, and what binds them. */
  found: TrailSources['found'];
}

export interface Suggestion extends Place {
  savepoint: Savepoint;
  reason: string;
  candidate: Candidate;
}

export interface Suggestions {
  /** Newest first. */
  list: Suggestion[];
  /** Holds their excerpts. */
  snapshot: Snapshot;
}

/** Words that open this many chats are a saved prompt. */
const MOST_REPEATS = 2;

export async function findCandidates(settings: Settings): Promise<Candidate[]> {
  const found = await findSources(settings);
  const chats = await readChatsWith((text) => MAY_HOLD_MOMENT.test(text), found.files, settings);
  const moments = chats.flatMap((conversation) =>
    momentsIn(conversation).map((moment) => ({ ...moment, conversation })),
  );
  return [...groupBy(moments, ({ headline }) => headline.toLowerCase()).values()]
    .filter((repeats) => new Set(repeats.map(({ conversation }) => conversation)).size <= MOST_REPEATS)
    .flatMap(([moment]) => {
      const record = newRecord(moment.headline, { [SUGGESTED]: moment.reason }, new Date());
      const tag = tagFor({ ...record, timestamp: moment.message.time });
      return readTags(tag).tags.map((read) => ({ ...moment, tag, found, id: idOf(read) }));
    });
}

/**
 * @param shown What is published now.
 * @param withDismissed Also gives those that this trail's owner has dismissed or hidden.
 */
export async function suggestionsAmong(
  candidates: Candidate[],
  shown: Snapshot,
  withDismissed = false,
): Promise<Suggestions> {
  const asked = withDismissed ? { ...shown, settings: { ...shown.settings, dismissed: [] } } : shown;
  const open = withoutDismissed(candidates, asked.settings).filter(({ id }) => !shown.trail.byId.has(id));
  const { sources, settings } = asIfTagged(open, asked);
  const snapshot = await previewFrom(sources, settings, 'excerpt');

  const list = open.flatMap((candidate) => {
    const savepoint = snapshot.trail.byId.get(candidate.id);
    if (!savepoint || !isInOwnExcerpt(savepoint, snapshot)) return [];
    const { message, sentence, reason } = candidate;
    const [line = null] = linesAt(message, [sentence.start]);
    return [{ savepoint, reason, candidate, path: displayPath(message.origin.path), line }];
  });
  const order = new Map(newestFirst(snapshot.trail.savepoints).map((savepoint, index) => [savepoint, index]));
  return { snapshot, list: list.sort((a, b) => (order.get(a.savepoint) ?? 0) - (order.get(b.savepoint) ?? 0)) };
}

/**
 * The candidates' chats with their tags written in, and settings that publish only those. A published tag of the chat
 * is taken out. Any other stays and is hidden, so that the text around it is withheld here as it is everywhere.
 */
export function asIfTagged(candidates: Candidate[], shown: Snapshot): { sources: TrailSources; settings: Settings } {
  const hide = [...shown.settings.hide];
  const byMessage = new Map(candidates.map((candidate) => [candidate.message, candidate]));

  function rewritten(message: Message, { projectForIds }: Conversation): Message {
    const candidate = byMessage.get(message);
    if (candidate) return { ...message, text: withTag(candidate) };
    let { text } = message;
    for (const tag of readTags(text, message.origin.path).tags.toReversed()) {
      const id = tagId(tag, projectForIds);
      if (shown.trail.byId.get(id)?.edited.length === 0)
        text = text.slice(0, tag.outer.start) + text.slice(tag.outer.end);
      else hide.push(id);
    }
    return { ...message, text };
  }

  const conversations = [...new Set(candidates.map(({ conversation }) => conversation))].map((conversation) => ({
    ...conversation,
    messages: conversation.messages.map((message) => rewritten(message, conversation)),
  }));
  const keep = [...shown.settings.keep, ...candidates.map(({ id }) => id)];
  const found = { files: [], findings: [], excluded: [], usedGlobs: [], configuredFolders: [] };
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

function withTag({ message: { text }, sentence, tag }: Candidate): string {
  const lineEnd = text.indexOf('\n', sentence.end);
  const at = lineEnd < 0 ? text.length : lineEnd;
  return `${text.slice(0, at)}\n\n${tag}\n${text.slice(at)}`;
}

/** Words that a withheld savepoint nearby keeps out of the excerpt must not come out as a headline. */
function isInOwnExcerpt({ id, headline }: Savepoint, { archive }: Snapshot): boolean {
  const plain = (text: string) => text.toLowerCase().replace(/\s+/g, ' ');
  const parts = archive.excerpts.get(id)?.messages.flatMap((message) => message.parts ?? []) ?? [];
  return parts.some((part) => 'text' in part && plain(part.text).includes(plain(headline)));
}
