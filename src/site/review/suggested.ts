import { basename } from 'node:path';
import { groupBy } from '../../common/group.js';
import { compareText } from '../../common/order.js';
import { UNFILED } from '../../common/wording.js';
import type { Suggestion, Suggestions } from '../../core/suggest/types.js';

interface Group {
  label: string;
  /** Of all its suggestions, shown or not. */
  ids: string[];
}

export interface ProjectGroup extends Group {
  chats: (Group & { suggestions: Suggestion[] })[];
}

/** By project and chat, oldest first, so that a decision comes before its revision. A chat is shown whole or not at all. */
export function groupSuggestions({ list, snapshot }: Suggestions, limit: number): ProjectGroup[] {
  const idsOf = (some: Suggestion[]) => some.map(({ savepoint }) => savepoint.id);
  const depthOf = ({ savepoint }: Suggestion) => savepoint.position?.depth ?? 0;
  const projects = [...groupBy(list.toReversed(), ({ savepoint }) => savepoint.project)];
  let room = limit;
  return projects
    .sort(([a], [b]) => compareText(a?.toLowerCase() ?? null, b?.toLowerCase() ?? null))
    .map(([project, inProject]) => ({
      label: project ?? UNFILED,
      ids: idsOf(inProject),
      chats: [...groupBy(inProject, ({ candidate }) => candidate.conversation.id)].flatMap(([chat, inChat]) => {
        if (room <= 0) return [];
        room -= inChat.length;
        const label = snapshot.archive.conversations.get(chat)?.title ?? basename(inChat[0].path ?? '');
        return { label, ids: idsOf(inChat), suggestions: inChat.toSorted((a, b) => depthOf(a) - depthOf(b)) };
      }),
    }))
    .filter(({ chats }) => chats.length > 0);
}
