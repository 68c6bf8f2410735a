import type { CallToolResult, McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { TrailError } from '../common/errors.js';
import { withoutLiveTags } from '../common/markdown-text.js';
import { addSavepoint } from '../core/add/add.js';
import { newRecord } from '../core/add/new-tag.js';
import { describeAdded, inFull } from '../core/add/outcome.js';
import { findProject } from '../core/brief.js';
import { projectHere } from '../core/folder-project.js';
import { searchSnapshot } from '../core/search.js';
import { briefAnswer, projectsAnswer, savepointAnswer, searchAnswer } from './answers.js';
import type { LiveArchive } from './live-archive.js';
import { bounded, quoted } from './quoting.js';

const MOST_RESULTS = 25;
const MOST_MESSAGES = 30;
const annotations = { readOnlyHint: true, openWorldHint: false };

const messages = (side: string) =>
  z.int().min(0).optional().describe(`Whole chat messages to show ${side} it, up to ${MOST_MESSAGES}.`);

export function registerReadingTools(server: McpServer, archive: Promise<LiveArchive>): void {
  const current = async () => (await archive).current();
  server.registerTool(
    'search_savepoints',
    {
      description:
        'Find the decisions that the user recorded earlier. Use it when they ask what was decided or why, and before ' +
        'you propose something that may already be settled. Each result has its status and any successor. ' +
        'Then call get_savepoint for the reasoning.',
      inputSchema: z.object({
        query: z
          .string()
          .describe('A few words. Also "phrases", -word, and filters such as project:shop or after:2026-03.'),
        limit: z.int().min(1).optional().describe(`How many results, 8 by default and up to ${MOST_RESULTS}.`),
      }),
      annotations,
    },
    answering(async ({ query, limit = 8 }) => {
      const { snapshot } = await current();
      const results = await searchSnapshot(snapshot, query, { limit: Math.min(limit, MOST_RESULTS) });
      return searchAnswer(results, snapshot.trail);
    }),
  );

  server.registerTool(
    'get_savepoint',
    {
      description:
        'Explain one decision: its reason, what it replaced, what replaced it, and the talk or note around it. ' +
        'Use it after search_savepoints, or when you have an id.',
      inputSchema: z.object({
        id: z.string().describe('An id, or any part that only one id has.'),
        before: messages('before'),
        after: messages('after'),
      }),
      annotations,
    },
    answering(async ({ id, before, after }) => {
      const { snapshot, detailsOf } = await current();
      const limited = (count?: number) => count && Math.min(count, MOST_MESSAGES);
      return savepointAnswer(await detailsOf(id, { before: limited(before), after: limited(after) }), snapshot.trail);
    }),
  );

  server.registerTool(
    'resume_project',
    {
      description:
        'Get a brief of where a project stands: the decisions that hold, those that were replaced, and what is open. ' +
        'Use it first when work on a project resumes, or when the user asks where they were.',
      inputSchema: z.object({
        project: z.string().optional().describe("A name from list_projects. The working folder's by default."),
        asOf: z.string().optional().describe("A date or a savepoint's id. The brief knows nothing later."),
      }),
      annotations,
    },
    answering(async ({ project, asOf }) => {
      const { snapshot } = await current();
      return briefAnswer(snapshot, findProject(snapshot, project), asOf);
    }),
  );

  server.registerTool(
    'list_projects',
    {
      description:
        'List the projects that have savepoints, the most recently active first. ' +
        'Use it when you need a name for resume_project or for a project: filter.',
      inputSchema: z.object({}),
      annotations,
    },
    answering(async () => projectsAnswer((await current()).snapshot.trail)),
  );
}

export function registerAddTool(server: McpServer, archive: Promise<LiveArchive>, note: string): void {
  const field = (meaning: string) => z.string().optional().describe(meaning);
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
        keywords: z
          .union([z.array(z.string()), z.string()])
          .optional()
          .describe('A few words to find it by.'),
      }),
      annotations: { readOnlyHint: false, destructiveHint: false, openWorldHint: false },
    },
    answering(async ({ headline, keywords = [], supersedes, project, ...others }) => {
      const { current, readSources } = await archive;
      const { snapshot } = await current();
      const fields = {
        ...others,
        keywords: [keywords].flat().join(),
        project: project || (projectHere(process.cwd(), snapshot.settings) ?? undefined),
        supersedes: supersedes && inFull(supersedes, snapshot),
      };
      const id = await addSavepoint(note, newRecord(headline, fields, new Date()), snapshot.settings);
      // It is saved whatever happens next, and a caller that heard of a failure would add it again.
      const notes = await readSources().then(
        async () => describeAdded(id, (await current()).snapshot),
        () => [],
      );
      return [`Added ${id}.`, ...notes.map(quoted)].join('\n');
    }),
  );
}

/** Every answer leaves through here, so none is unbounded, and a log of one makes no new savepoint. */
function answering<Input>(answer: (input: Input) => Promise<string>): (input: Input) => Promise<CallToolResult> {
  const content = (text: string) => [{ type: 'text' as const, text: withoutLiveTags(bounded(text)) }];
  return async (input) => {
    try {
      return { content: content(await answer(input)) };
    } catch (error) {
      if (!(error instanceof TrailError)) throw error;
      return { content: content(inTermsOfTools(error.message)), isError: true };
    }
  };
}

/** The core's advice names commands, which a model cannot run. */
function inTermsOfTools(message: string): string {
  return message
    .replace(/Give the project before any path\..*/, 'list_projects shows which there are.')
    .replace(/"savepoint-trail (?:search|list)"(?: or "savepoint-trail list")?/g, 'search_savepoints')
    .replace('--as-of', 'asOf');
}
