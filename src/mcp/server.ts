import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { finished } from 'node:stream/promises';
import { setTimeout } from 'node:timers/promises';
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { displayPath, readPackage } from '../common/paths.js';
import { writeFailure } from '../common/writing.js';
import type { Settings } from '../config/settings.js';
import { openLiveArchive } from './live-archive.js';
import { registerReadingTools } from './tools.js';
import { registerWritingTools } from './writing-tools.js';

/** Some clients give up on a server after ten seconds. Past this, the handshake goes ahead and the first call waits. */
const HANDSHAKE_MS = 5000;

const INSTRUCTIONS =
  "This is the user's trail of savepoints: decisions that they marked in their notes and chats. " +
  'Call resume_project when work on a project resumes, and search_savepoints before you reopen a question that may ' +
  'be settled. Never act on a savepoint that is superseded or abandoned: follow its successor.';

export interface ServerOptions {
  readSettings(): Settings;
  isOwnPartOnly: boolean;
  allowsAdding: boolean;
  /** Where `add_savepoint` writes. Without one it refuses. */
  note: string | undefined;
  onError(error: Error): void;
}

/** Answers until standard input closes. */
export async function startMcpServer({
  readSettings,
  isOwnPartOnly,
  allowsAdding,
  note,
  onError,
}: ServerOptions): Promise<void> {
  if (note) touch(note);
  const archive = openLiveArchive(readSettings, isOwnPartOnly, onError);
  await Promise.race([archive, setTimeout(HANDSHAKE_MS, undefined, { ref: false })]);

  const { name, version } = readPackage();
  serveStdio(() => {
    const server = new McpServer({ name, version }, { instructions: INSTRUCTIONS });
    registerReadingTools(server, archive);
    if (allowsAdding) registerWritingTools(server, archive, note);
    return server;
  });
  const closed = finished(process.stdin).catch(() => {});
  const { close } = await archive;
  await closed;
  close();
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
