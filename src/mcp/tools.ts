import type { McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { aboutTopic, findProject, projectOfWorkingFolder } from '../core/brief.js';
import { isGiven } from '../core/details.js';
import { searchSnapshot } from '../core/search.js';
import { answering, page } from './answering.js';
import { briefAnswer, NO_SAVEPOINTS, projectsAnswer, savepointAnswer, searchAnswer } from './answers.js';
import type { LiveArchive } from './live-archive.js';
import { PAGE_BYTES } from './quoting.js';

const MAX_RESULTS = 25;
const MAX_MESSAGES = 30;
const annotations = { readOnlyHint: true, openWorldHint: false };

const messages = (side: string) =>
  z.int().min(0).optional().describe(`Whole chat messages to show ${side} it, up to ${MAX_MESSAGES}.`);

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
        limit: z.int().min(1).optional().describe(`How many results, 8 by default and up to ${MAX_RESULTS}.`),
        page,
      }),
      annotations,
    },
    answering(async ({ query, limit = 8 }) => {
      const { snapshot } = await current();
      const results = await searchSnapshot(snapshot, query, { limit: Math.min(limit, MAX_RESULTS) });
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
        page,
      }),
      annotations,
    },
    answering(async ({ id, before, after }) => {
      const { snapshot, detailsOf } = await current();
      const limited = (count?: number) => count && Math.min(count, MAX_MESSAGES);
      return savepointAnswer(
        await detailsOf(id, { before: limited(before), after: limited(after) }),
        snapshot.trail,
        isGiven({ before, after }),
      );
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
        topic: z.string().optional().describe('A few words. The brief has only the decisions about them.'),
        maxChars: z.int().min(500).max(100_000).optional().describe(`Its greatest size, ${PAGE_BYTES} by default.`),
      }),
      annotations,
    },
    answering(async ({ project: name, asOf, topic, maxChars = PAGE_BYTES }) => {
      const { snapshot } = await current();
      if (snapshot.trail.savepoints.length === 0) return NO_SAVEPOINTS;
      const whole = name === undefined ? projectOfWorkingFolder(snapshot) : findProject(snapshot, name);
      if (!whole) return `This folder's project has no savepoints yet. These have:\n${projectsAnswer(snapshot.trail)}`;
      const project = topic ? await aboutTopic(snapshot, whole, topic) : whole;
      if (project.history.length === 0)
        return 'No decision of this project is about that. Try other words, or no topic.';
      return briefAnswer(snapshot, project, asOf, maxChars);
    }),
  );

  server.registerTool(
    'list_projects',
    {
      description:
        'List the projects that have savepoints, the most recently active first. ' +
        'Use it when you need a name for resume_project or for a project: filter.',
      inputSchema: z.object({ page }),
      annotations,
    },
    answering(async () => projectsAnswer((await current()).snapshot.trail)),
  );
}
