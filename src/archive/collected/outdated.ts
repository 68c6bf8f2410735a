// A collected savepoint outlives its source. But a note that is still there, and no longer gives it, is a choice.
import { statSync } from 'node:fs';
import type { Conversation } from '../../chats/types.js';
import type { Finding } from '../../common/finding.js';
import { groupBy } from '../../common/group.js';
import { Exclusions } from '../../files/exclude.js';
import { listFiles } from '../../files/ripgrep.js';
import { fileKey } from '../extract/paths.js';
import type { Occurrence } from '../internal-types.js';
import { finding } from '../rules.js';
import type { ArchiveSettings } from '../types.js';

/** The formats of files that people keep and edit. Any other is a log, whose going says nothing. */
const KEPT_FORMATS = new Set(['markdown', 'text', 'html']);

interface Note {
  path: string;
  state: 'read' | 'private' | 'excluded';
}

/**
 * Finds the collected occurrences whose note is now excluded or has lost the tag, and marks as private those whose
 * note is now private.
 */
export async function findOutdated(
  collected: Occurrence[],
  live: Occurrence[],
  conversations: Conversation[],
  settings: ArchiveSettings,
): Promise<Map<Occurrence, Finding>> {
  const liveIds = new Set(live.map(({ id }) => id));
  const gone = collected.filter(
    ({ id, depth, format }) =>
      !liveIds.has(id) &&
      (format === 'adr' ? settings.records?.includes(format) : depth === null || KEPT_FORMATS.has(format)),
  );
  const outdated = new Map<Occurrence, Finding>();
  if (gone.length === 0) return outdated;

  const notes = await notesByKey(conversations, settings);
  for (const copy of gone) {
    // Two folders may have one name, and then the file that says the least decides.
    const namesakes: Note[] = notes.get(copy.key) ?? [];
    const { path, state } = namesakes.find((note) => note.state === 'read') ?? namesakes[0] ?? {};
    const { id } = copy;
    if (state === 'private') copy.isPrivate = true;
    if (state === 'excluded') {
      outdated.set(
        copy,
        finding('excluded-after-collecting', `${id} was collected from a note that is now excluded.`, {
          id,
          ...copy.place,
        }),
      );
    } else if (state === 'read' && path && copy.depth === null) {
      outdated.set(
        copy,
        finding('edited-after-collecting', `${id} was collected from this note, which no longer holds it.`, {
          id,
          path,
        }),
      );
    }
  }
  return outdated;
}

/** Lists the sources again, since a note with no tag left in it was never opened. */
async function notesByKey(conversations: Conversation[], settings: ArchiveSettings): Promise<Map<string, Note[]>> {
  const privatePaths = new Set(
    conversations.flatMap(({ draft, messages }) => (draft ? [messages[0]?.origin.path] : [])),
  );
  const exclusions = new Exclusions(settings);
  const notes: Note[] = [];
  for (const source of settings.paths) {
    for (const path of statSync(source).isDirectory() ? await listFiles(source) : [source]) {
      notes.push({
        path,
        state: privatePaths.has(path) ? 'private' : exclusions.covers(path, source) ? 'excluded' : 'read',
      });
    }
  }
  return groupBy(notes, ({ path }) => fileKey(path));
}
