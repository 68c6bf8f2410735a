import type { PublishedConversation } from '../../archive/types.js';
import type { Savepoint } from '../../trail/types.js';
import type { Site } from '../site.js';
import { savepointsIn } from './rows.js';

/** All that a conversation's page shows, as plain data. */
export interface ConversationView {
  conversation: PublishedConversation;
  /** Those that are tagged in it, by id. */
  savepoints: ReadonlyMap<string, Savepoint>;
  projects: { slug: string; label: string }[];
}

const MAX_PROJECTS = 5;

export function conversationView(site: Site, conversation: PublishedConversation): ConversationView {
  const tagged = savepointsIn(conversation, site.trail.byId).map(([savepoint]) => savepoint);
  const projects = [...new Set(tagged.map(site.projectOf))].slice(0, MAX_PROJECTS);
  return {
    conversation,
    savepoints: new Map(tagged.map((savepoint) => [savepoint.id, savepoint])),
    projects: projects.map(({ slug, label }) => ({ slug, label })),
  };
}
