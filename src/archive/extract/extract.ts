import { join } from 'node:path';
import type { Finding } from '../../common/finding.js';
import { groupBy } from '../../common/group.js';
import { compareText } from '../../common/order.js';
import { isInside, realPathOf } from '../../common/paths.js';
import { withPresentIds } from '../../migrations/archive/renamed.js';
import type { Entry } from '../../store/entries.js';
import { Originals } from '../../store/originals.js';
import { followCorrections } from '../choices/corrections.js';
import { joinFiles } from '../collected/join.js';
import { extractCollected } from '../collected/occurrences.js';
import { markOutdated, SourceFiles } from '../collected/outdated.js';
import { readCollected } from '../collected/read.js';
import { FIXED_ID } from '../ids.js';
import type { Extracted, Occurrence, ParsedConversation } from '../internal-types.js';
import { namesAmong } from '../names.js';
import type { ArchiveSettings, TrailSources } from '../settings.js';
import { KEPT_FILE, SUGGESTED } from '../suggested.js';
import { withAnchorsOf } from '../text/anchors.js';
import { addCallsTo } from './calls.js';
import { extractRecords } from './decision-records.js';
import { readConversation } from './occurrences.js';
import { followChats } from './untagged-chats.js';

export interface Gathered extends Extracted {
  learnt: Entry[];
  /** The ids of the collected savepoints whose notes were deleted. */
  ofDeletedNotes: Set<string>;
}

/** Brings together what the live files hold and what collected files remember. */
export function extract(sources: TrailSources, settings: ArchiveSettings): Gathered {
  const stored = extractStored(sources.collectedFiles, settings);
  const live = extractLive(sources, settings, stored.occurrences);
  const collected = withPresentIds(stored, live.occurrences, settings.projects.aliases);
  const occurrences = [...live.occurrences, ...collected.occurrences];

  const keptLogs = followChats(collected, sources, settings);
  const files = new SourceFiles(sources, settings);
  const { learnt, ofDeletedNotes } = markOutdated(collected.occurrences, live.occurrences, files, settings);
  const fingerprints = followCorrections(occurrences, settings, files);
  const suggestions = collected.occurrences.filter(({ record }) => SUGGESTED in record.extra);
  markUnkept(suggestions, settings);

  const suggested = new Set(
    [...suggestions, ...collected.occurrences.filter(({ isCall }) => isCall)].map(({ id }) => id),
  );
  const conversations = new Map<string, ParsedConversation>();
  for (const conversation of [...live.conversations, ...collected.conversations]) {
    const known = conversations.get(conversation.id);
    conversations.set(conversation.id, known ? withCollectedCopy(known, conversation, suggested) : conversation);
  }
  tieChangedPassages(live.occurrences, collected.occurrences, conversations);
  const isListed = ({ path }: Finding) => !settings.unlisted.includes(path ?? '');
  return {
    occurrences: [...groupBy(occurrences, ({ id }) => id).values()].flatMap((copies) =>
      copiesThatCount(copies, settings),
    ),
    conversations: [...conversations.values()].sort((a, b) => compareText(a.id, b.id)),
    findings: [...sources.findings, ...live.findings, ...collected.findings].filter(isListed),
    learnt: [...sources.conversations.flatMap(({ known }) => known ?? []), ...keptLogs, ...learnt, ...fingerprints],
    ofDeletedNotes,
  };
}

function extractLive(sources: TrailSources, settings: ArchiveSettings, stored: Occurrence[]): Extracted {
  const { conversations } = sources;
  const live = joined([
    ...conversations.filter(({ record }) => !record).map((conversation) => readConversation(conversation, settings)),
    extractRecords(sources, settings, stored),
  ]);
  for (const occurrence of live.occurrences) {
    const { [FIXED_ID]: fixed, ...extra } = occurrence.record.extra;
    if (fixed === occurrence.id) occurrence.record = { ...occurrence.record, extra };
  }
  addCallsTo(live, conversations, settings);
  return live;
}

function extractStored(paths: string[], { root, restores, unlisted, others }: ArchiveSettings): Extracted {
  const originals = restores && paths.length > 0 ? new Originals(root) : undefined;
  const stored = joined(
    paths.map((path) => {
      const member = others.find((rules) => rules.isMember && isInside(realPathOf(path), rules.root));
      const file = extractCollected(readCollected(path, member ? new Originals(member.root) : originals), path);
      return unlisted.includes(path) ? { ...file, conversations: [] } : file;
    }),
  );
  return { ...stored, conversations: joinFiles(stored.conversations) };
}

/** Taking its id out of `keep` takes a suggestion back, wherever else it was collected. */
function markUnkept(suggestions: Occurrence[], settings: ArchiveSettings): void {
  const names = namesAmong(suggestions);
  for (const { root, keep } of [settings, ...settings.others.filter(({ scope }) => scope)]) {
    const kept = new Set(keep.flatMap((name) => names.certain(name)).map(({ id }) => id));
    const unkept = suggestions.filter(({ id, place }) => place.path === join(root, KEPT_FILE) && !kept.has(id));
    for (const copy of unkept.flatMap(({ id }) => names.best(id)[0]?.copies ?? [])) copy.absence = 'unkept';
  }
  // Nobody wrote its tag, so nobody can mend it.
  for (const copy of suggestions) copy.findings = [];
}

/** A copy that was withdrawn, excluded or not asked for counts only when the savepoint has no other. */
function copiesThatCount(copies: Occurrence[], { unlisted }: ArchiveSettings): Occurrence[] {
  const isGone = ({ absence }: Occurrence) => absence === 'withdrawn' || absence === 'excluded';
  // A call only shows where its savepoint was added, and goes with it.
  const written = copies.filter(({ isCall }) => !isCall);
  if (written.length > 0 && written.every(isGone)) for (const copy of copies) copy.absence = written[0]?.absence;
  const present = copies.filter((copy) => !isGone(copy));
  const listed = present.filter(({ place }) => !unlisted.includes(place.path ?? ''));
  if (listed.length === 0) for (const copy of present) copy.absence = 'unlisted';
  // Of the copies in two collected files only one goes further, and it must not be the one that lacks the mark.
  const shared = {
    isPrivate: copies.some(({ isPrivate }) => isPrivate),
    isReplaced: copies.some(({ collected }) => collected?.replacedByUnpublished),
    correctedFrom: copies.flatMap(({ correctedFrom = [] }) => correctedFrom),
  };
  const isAddedInListed = listed.some(({ isCall }) => isCall) && listed.every(({ isCall }) => isCall);
  return ([isAddedInListed ? present : listed, present].find(({ length }) => length > 0) ?? copies).map((copy) =>
    Object.assign(copy, shared),
  );
}

function joined(parts: Extracted[]): Extracted {
  return {
    occurrences: parts.flatMap((part) => part.occurrences),
    conversations: parts.flatMap((part) => part.conversations),
    findings: parts.flatMap((part) => part.findings),
  };
}

/**
 * The live conversation wins. The copy adds only what is gone, such as a branch whose file was deleted,
 * and the places of kept suggestions and of calls, since the log has no tag there.
 */
function withCollectedCopy(
  known: ParsedConversation,
  copy: ParsedConversation,
  suggested: Set<string>,
): ParsedConversation {
  const copies = new Map(copy.messages.map((message) => [message.id, message]));
  const messages = known.messages.map((message) => {
    const remembered = copies.get(message.id);
    copies.delete(message.id);
    if (!remembered) return message;
    if (!message.parts) return { ...remembered, parent: message.parent };
    const { parts, collectedParts } = remembered;
    const hasSuggestion = parts?.some((part) => 'savepoint' in part && suggested.has(part.savepoint));
    return {
      ...message,
      collectedParts,
      ...(parts && hasSuggestion && { parts: withAnchorsOf(parts, message.parts, suggested) }),
    };
  });
  const title = known.title ?? copy.title;
  return { ...known, title, collectedTitle: copy.collectedTitle, messages: [...messages, ...copies.values()] };
}

/** A section that has gained or lost a tag has a new id, and must still know what was collected of it. */
function tieChangedPassages(
  live: Occurrence[],
  collected: Occurrence[],
  conversations: Map<string, ParsedConversation>,
): void {
  const passageOf = ({ conversation }: Occurrence) => conversations.get(conversation)?.messages[0];
  const copies = new Map(collected.filter(isInNote).map((copy) => [copy.id + copy.key, copy]));
  for (const occurrence of live) {
    const copy = copies.get(occurrence.id + occurrence.key);
    const passage = copy && passageOf(occurrence);
    if (passage) passage.collectedParts ??= passageOf(copy)?.collectedParts;
  }
}

function isInNote(occurrence: Occurrence): boolean {
  return occurrence.depth === null;
}
