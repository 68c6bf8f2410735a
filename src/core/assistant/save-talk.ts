import { wasHeldIn } from '../../chats/own-logs.js';
import type { Conversation } from '../../chats/types.js';
import type { Settings } from '../../config/settings.js';
import { addedNoteIn } from '../../config/trail-files.js';
import { createStore, savedTalkIn } from '../../store/location.js';
import { updateCollected } from '../committed/update.js';
import { checkRulesHold } from '../publishing/guard.js';
import { readSources } from '../sources.js';

/** Collects the savepoints of this repository's chats, with their talk, into the store. Other notes are left out, since they do not expire. */
export async function saveTalk(settings: Settings): Promise<void> {
  const { root } = settings;
  const all = await readSources(settings, 'changing');
  const { folders = [], dedicated = [] } = settings.ownLogs ?? {};
  const own = { folders: [root, ...folders], dedicated: [root, ...dedicated] };
  const isOwn = (conversation: Conversation) => {
    const [first] = conversation.messages;
    return first?.role === 'note' ? first.origin.path === addedNoteIn(root) : wasHeldIn(conversation, own);
  };
  const conversations = all.conversations.filter(isOwn);
  if (!conversations.some(({ messages }) => messages[0]?.role !== 'note')) return;
  createStore(root);
  const task = { into: savedTalkIn(root), adds: true };
  const context = settings.context === 'full' ? 'full' : 'excerpt';
  await updateCollected({ ...all, conversations, collectedFiles: [] }, settings, context, task, ({ findings }) =>
    checkRulesHold(findings),
  );
}
