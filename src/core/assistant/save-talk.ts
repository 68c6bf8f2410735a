import type { Conversation } from '../../chats/types.js';
import type { Settings } from '../../config/settings.js';
import { addedNoteIn } from '../../config/trail-files.js';
import { createStore, savedTalkIn } from '../../store/location.js';
import { updateCollected } from '../committed/update.js';
import { checkRulesHold } from '../publishing/guard.js';
import { readSources } from '../sources.js';

/** Collects the savepoints of chats, with their talk, into the store. Other notes are left out, since they do not expire. */
export async function saveTalk(settings: Settings): Promise<void> {
  const { root } = settings;
  const all = await readSources(settings, 'changing');
  const mayExpire = ({ messages: [first] }: Conversation) =>
    first?.role !== 'note' || first.origin.path === addedNoteIn(root);
  const conversations = all.conversations.filter(mayExpire);
  if (!conversations.some(({ messages }) => messages[0]?.role !== 'note')) return;
  createStore(root);
  const task = { into: savedTalkIn(root), adds: true };
  const context = settings.context === 'full' ? 'full' : 'excerpt';
  await updateCollected({ ...all, conversations, collectedFiles: [] }, settings, context, task, ({ findings }) =>
    checkRulesHold(findings),
  );
}
