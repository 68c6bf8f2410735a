// Tools delete their logs, so what the owner has been shown is saved. It comes back as a chat, and is withheld as any is.
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { openTalk } from '../../archive/open-talk.js';
import { type FoundInTrail, unfiltered } from '../../archive/settings.js';
import { MAY_SUPERSEDE } from '../../archive/suggested.js';
import { hasWords } from '../../archive/text/parts.js';
import type { Part } from '../../archive/types.js';
import { withoutOthersChats } from '../../chats/own-logs.js';
import { privacyDigestOf } from '../../chats/private.js';
import type { Conversation } from '../../chats/types.js';
import { attempt } from '../../common/errors.js';
import { groupBy } from '../../common/group.js';
import { isInside } from '../../common/paths.js';
import type { Settings } from '../../config/settings.js';
import { Exclusions } from '../../files/exclude.js';
import { eraseSavedChat, readSavedChat, type SavedChat, saveChat, savedChatIds } from '../../store/suggestions.js';
import { readWordings } from '../../store/wordings.js';
import { archiveSettings } from '../archive-settings.js';
import type { Snapshot } from '../snapshot.js';
import { asIfTagged } from './as-if-tagged.js';
import { lineOfQuote } from './model/quotes.js';
import type { Candidate, Suggestion, Suggestions } from './types.js';

/** Saves the messages of their excerpts, withheld and masked but uncut, since another excerpt may cut them elsewhere. */
export async function saveSuggestions({ list, snapshot: { archive } }: Suggestions, shown: Snapshot): Promise<void> {
  const { root, paths } = shown.settings;
  const talkOf = ({ candidate }: Suggestion) =>
    (archive.excerpts.get(candidate.id)?.messages ?? []).flatMap(({ id, parts }) => (hasWords(parts) ? id : []));
  const unsaved = [...groupBy(list, ({ candidate }) => candidate.conversation)].flatMap(([chat, own]) => {
    const before = readSavedChat(root, chat.id);
    const texts = new Map(before?.messages.map(({ id, text }) => [id, text]));
    const others = before?.suggestions.filter(({ id }) => !own.some(({ candidate }) => candidate.id === id)) ?? [];
    const isNew = others.length + own.length !== before?.suggestions.length;
    return isNew || own.flatMap(talkOf).some((id) => !texts.get(id)) ? { chat, own, texts, others } : [];
  });
  if (unsaved.length === 0) return;

  const suggestions = unsaved.flatMap(({ own }) => own);
  const wanted = new Set(suggestions.flatMap(talkOf));
  const { sources, settings } = asIfTagged(
    suggestions.map(({ candidate }) => candidate),
    shown,
  );
  const forArchive = archiveSettings(unfiltered(settings), sources.found, 'full');
  const talk = await openTalk(sources, forArchive, ({ id }) => wanted.has(id));
  for (const { chat, own, texts, others } of unsaved) {
    const open = talk.chats.find(({ source }) => source.id === chat.id);
    if (!open) continue;
    for (const { source, parts } of open.messages) texts.set(source.id, withoutTags(parts));
    const log = own[0].candidate.message.origin;
    // A store that cannot be written must not stop a command that only reads.
    attempt(() =>
      saveChat(root, {
        chat: { ...chat, title: archive.conversations.get(chat.id)?.title ?? null },
        privacy: privacyDigestOf(chat),
        source: paths.find((path) => isInside(log.path, path)) ?? log.path,
        log,
        messages: chat.messages.map((message) => ({ ...message, text: texts.get(message.id) ?? '' })),
        suggestions: [...others, ...own.map(asSaved)],
      }),
    );
  }
}

/** A copy has no marks, so it must go when its chat gains one. What is still open is then saved afresh. */
export function eraseOutdatedCopies(chats: Conversation[], root: string): void {
  const saved = new Set(savedChatIds(root));
  for (const chat of chats.filter(({ id }) => saved.has(id)))
    if (readSavedChat(root, chat.id)?.privacy !== privacyDigestOf(chat)) attempt(() => eraseSavedChat(root, chat.id));
}

/** The saved suggestions of the chats that these settings would have read, had their logs not been deleted. */
export function savedMoments(chats: Conversation[], found: FoundInTrail, settings: Settings) {
  const live = new Set(chats.map(({ id }) => id));
  const exclusions = new Exclusions({ ...settings, others: [...settings.others, ...found.rules] });
  const isAskedFor = ({ log: { path }, source }: SavedChat) =>
    (settings.paths.some((given) => isInside(path, given)) || !existsSync(source)) && !exclusions.covers(path, source);
  // An excluded file is not read, so only its name can show that the log was moved there.
  const isDeleted = ({ log: { path } }: SavedChat) =>
    !existsSync(path) && !found.excluded.some((other) => basename(other) === basename(path));
  return savedChatIds(settings.root)
    .flatMap((id) => (live.has(id) ? [] : (readSavedChat(settings.root, id) ?? [])))
    .filter((saved) => isDeleted(saved) && isAskedFor(saved))
    .flatMap((saved) => momentsOf(saved, settings));
}

function momentsOf({ chat, log, messages, suggestions }: SavedChat, { ownLogs, root }: Settings) {
  const origin = { ...log, isNamed: false, marks: [] };
  const byId = new Map(messages.map((message) => [message.id, { ...message, origin }]));
  const restored = { ...chat, projectForIds: chat.project, draft: false, messages: [...byId.values()] };
  const [conversation] = withoutOthersChats([restored], ownLogs);
  // A model's suggestion takes the place of a rule's, as it does while the log is there.
  const taken = new Set(suggestions.flatMap(({ isByRule, message, basis }) => (isByRule ? [] : [message, basis])));
  return suggestions.flatMap((saved): Omit<Candidate, 'tag' | 'found'>[] => {
    const [message, basis] = [byId.get(saved.message), byId.get(saved.basis ?? '')];
    if (!conversation || !message || (saved.isByRule && taken.has(saved.message) && !(saved.id in readWordings(root))))
      return [];
    return [{ ...saved, conversation, message, basis, sentence: lineOfQuote(saved.quote, message.text) }];
  });
}

/** With the words that were shown, which are masked. */
function asSaved({ candidate, savepoint, reason, quote }: Suggestion) {
  const { headline, context, keywords } = savepoint;
  const fields = {
    context: context ?? undefined,
    keywords: keywords.join(),
    function: savepoint.function ?? undefined,
    [MAY_SUPERSEDE]: candidate.fields?.[MAY_SUPERSEDE],
  };
  return { ...candidate, message: candidate.message.id, basis: candidate.basis?.id, quote, headline, fields, reason };
}

function withoutTags(parts: Part[]): string {
  return parts.map((part) => ('text' in part ? part.text : 'gap' in part ? '[…]' : '')).join('');
}
