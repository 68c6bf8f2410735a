import { type Entry, entriesOf, type Fingerprint } from '../../store/entries.js';
import { fileKey } from '../extract/paths.js';
import type { ParsedConversation, WithheldPlace } from '../internal-types.js';
import type { ArchiveSettings, Rules } from '../settings.js';
import { chosenKey } from './rule-digest.js';

/**
 * The messages in which a hidden savepoint stood, for those that this reading does not hold. A suggestion has no tag in
 * its chat, and a savepoint may have left the collected file on another machine.
 */
export function placesOfHidden(
  conversations: ParsedConversation[],
  settings: ArchiveSettings,
  present: { id: string }[],
): WithheldPlace[] {
  const ids = new Set(present.map(({ id }) => id));
  const all = settings.view === 'public' ? [settings, ...settings.others] : [];
  const [hidden, dismissed] = [all.flatMap(({ hide }) => hide), all.flatMap(({ dismissed }) => dismissed)].map(
    (names) => new Set(names.map(chosenKey)),
  );
  return entriesOf(settings.state, 'fingerprint')
    .filter(
      ({ chosen, id, hidesTalk }) => !ids.has(id) && (hidden?.has(chosen) || (hidesTalk && dismissed?.has(chosen))),
    )
    .flatMap((fingerprint) => messagesAt(fingerprint, conversations));
}

/** The keys of the files of the numbered records that are hidden, whether or not those files are still there. */
export function keysOfHiddenRecords(binding: Rules[], state: Entry[]): Set<string> {
  const hidden = new Set(binding.flatMap(({ hide }) => hide).map(chosenKey));
  return new Set(
    entriesOf(state, 'fingerprint').flatMap(({ chosen, number, key }) => (number && hidden.has(chosen) ? key : [])),
  );
}

function messagesAt({ id, key, place, isInText }: Fingerprint, conversations: ParsedConversation[]): WithheldPlace[] {
  if (!place) return [];
  const own = conversations.filter((conversation) => conversation.id === place.conversation);
  if (own.length > 0 || !isInText) return own.map(() => ({ id, ...place }));
  // The ids in a chat that was saved as text come from its opening words, which may have been corrected.
  return conversations
    .filter(({ kind, messages }) => kind === 'chat' && fileKey(messages[0]?.place.path ?? '') === key)
    .flatMap(({ id: conversation, messages }) =>
      messages
        .filter(({ depth }) => depth === place.depth)
        .map((message) => ({ id, conversation, message: message.id })),
    );
}
