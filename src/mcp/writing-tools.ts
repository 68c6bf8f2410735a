import type { McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { TrailError } from '../common/errors.js';
import { oneAtATime } from '../common/one-at-a-time.js';
import { addSavepoint } from '../core/add/add.js';
import { newRecord } from '../core/add/new-tag.js';
import { describeAdded } from '../core/add/outcome.js';
import { mayBeReplacedBy, namedIn, repeatOf } from '../core/assistant/adding.js';
import { findSavepoint } from '../core/find-savepoint.js';
import { projectHere } from '../core/folder-project.js';
import { saveChange } from '../core/review/save.js';
import type { Snapshot } from '../core/snapshot.js';
import { answering } from './answering.js';
import type { LiveArchive } from './live-archive.js';
import { cut, quoted } from './quoting.js';

const annotations = { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: false };
const field = (meaning: string) => z.string().optional().describe(meaning);

/** @param note Undefined when the server cannot tell which project it is in. */
export function registerWritingTools(server: McpServer, archive: Promise<LiveArchive>, note: string | undefined): void {
  const inTurn = oneAtATime();
  /** A savepoint that is withheld or masked cannot be found again by its words. */
  const unseen = new Map<string, string>();

  server.registerTool(
    'add_savepoint',
    {
      description:
        'Record a decision that the user has just settled, changed or asked you to mark. Do not use it for your own ' +
        'proposals or for progress notes, and do not also print a tag. Search first: if it replaces an earlier ' +
        "decision, give that one's id as supersedes.",
      inputSchema: z.object({
        headline: z.string().describe("What was decided, in one sentence and in the user's own terms."),
        context: field('One sentence that says why, for a reader who has forgotten this conversation.'),
        project: field("The working folder's by default."),
        supersedes: field('The id of the savepoint that this one replaces.'),
        function: field('declaration (the default), revision, drift_detected, milestone or observation.'),
        category: field('The area of the work, such as architecture or design.'),
        importance: field('How much depends on it: high, medium or low.'),
        confidence: field('How settled it is: strong, moderate or provisional.'),
        keywords: z
          .union([z.array(z.string()), z.string()])
          .optional()
          .describe('A few words to find it by.'),
      }),
      annotations,
    },
    answering(({ headline, keywords = [], supersedes, project: given, ...others }) =>
      inTurn(async () => {
        const { current, readSources } = await archive;
        const { snapshot, whole } = await current();
        const project = given || projectHere(process.cwd(), snapshot.settings);
        if (!note || !project) {
          throw new TrailError(
            'Nothing was added, because this server cannot tell which project it is in.',
            "Ask the user to start the assistant in the project's folder, or to give the server --folder.",
          );
        }
        const fields = {
          ...others,
          keywords: [keywords].flat().join(),
          project,
          supersedes: supersedes && namedIn(snapshot, whole, supersedes),
        };
        const record = newRecord(headline, fields, new Date());
        const call = JSON.stringify([headline, fields]);
        const earlier = repeatOf(record, snapshot)?.id ?? unseen.get(call);
        const id = earlier ?? (await addSavepoint(note, record, whole.settings));
        // It is saved whatever happens next, and a caller that heard of a failure would add it again.
        const now = await (earlier ? Promise.resolve() : readSources()).then(current).catch(() => undefined);
        if (now?.snapshot.trail.byId.get(id)?.headline !== record.headline) unseen.set(call, id);
        const opening = earlier ? `Added ${id}. It was there already, so nothing has changed.` : `Added ${id}.`;
        return [opening, ...(now ? notesOn(id, now.snapshot) : [])].join('\n');
      }),
    ),
  );

  server.registerTool(
    'link_savepoints',
    {
      description:
        'State that a later savepoint replaces an earlier one, so that the earlier no longer stands. Use it when ' +
        'add_savepoint lists a decision that the new one does replace.',
      inputSchema: z.object({
        id: z.string().describe('The later savepoint.'),
        supersedes: z.string().describe('The earlier savepoint, which it replaces.'),
      }),
      annotations,
    },
    answering(({ id, supersedes }) =>
      inTurn(async () => {
        const { current, readConfiguration } = await archive;
        const { snapshot, whole } = await current();
        const ids: [string, string] = [
          findSavepoint(snapshot.trail.savepoints, id).id,
          namedIn(snapshot, whole, supersedes),
        ];
        const known = { owners: async () => whole, shown: async () => whole, suggestions: async () => [] };
        await saveChange({ action: 'link', ids, type: 'revises' }, known);
        await readConfiguration().catch(() => {});
        return `${ids[0]} now supersedes ${ids[1]}.`;
      }),
    ),
  );
}

function notesOn(id: string, snapshot: Snapshot): string[] {
  const notes = describeAdded(id, snapshot, { withGuesses: false }).map(quoted);
  const others = mayBeReplacedBy(id, snapshot);
  if (others.length === 0) return notes;
  return [
    ...notes,
    'These still stand, and are about much the same. If the new one replaces one of them, call link_savepoints.',
    ...others.flatMap((other) => [`Savepoint ${other.id}`, quoted(cut(other.headline, 200))]),
  ];
}
