import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { displayPath, readPackage } from '../common/paths.js';
import { writeFailure } from '../common/writing.js';
import type { Settings } from '../config/settings.js';
import { detailsReader } from '../core/details.js';
import { followArchive } from '../core/follow.js';
import { searchSnapshot } from '../core/search.js';
import { snapshotFrom } from '../core/snapshot.js';
import { type LiveArchive, registerAddTool, registerReadingTools } from './tools.js';

const INSTRUCTIONS =
  "This is the user's trail of savepoints: decisions that they marked in their notes and chats. " +
  'Call resume_project when work on a project resumes, and search_savepoints before you reopen a question that may ' +
  'be settled. Never act on a savepoint that is superseded or abandoned: follow its successor.';

/**
 * Answers until standard input closes.
 * @param note Where `add_savepoint` writes. Without one there is no such tool.
 */
export async function startMcpServer(
  readSettings: () => Settings,
  note: string | undefined,
  onError: (error: Error) => void,
): Promise<void> {
  if (note) touch(note);
  let current: ReturnType<LiveArchive['current']>;
  const follower = await followArchive(readSettings, {
    onError,
    async onChange(sources, settings) {
      const snapshot = await snapshotFrom(sources, settings, settings.context ?? 'excerpt');
      // The first search builds the index, and no caller should wait for that.
      await searchSnapshot(snapshot, 'savepoint', { limit: 0 });
      current = { snapshot, detailsOf: detailsReader(snapshot, sources) };
    },
  });

  const archive: LiveArchive = { current: () => current, readSources: follower.readSources };
  const { name, version } = readPackage();
  serveStdio(() => {
    const server = new McpServer({ name, version }, { instructions: INSTRUCTIONS });
    registerReadingTools(server, archive);
    if (note) registerAddTool(server, archive, note);
    return server;
  });
  process.stdin.once('close', follower.close);
}

/** The note is a source from the start, which also gives an empty folder something to read. */
function touch(note: string): void {
  try {
    mkdirSync(dirname(note), { recursive: true });
    appendFileSync(note, '');
  } catch (error) {
    throw writeFailure(error, `${displayPath(note)} could not be made`, 'its folder, or leave out --allow-add');
  }
}
