import { dirname } from 'node:path';
import type { Command } from 'commander';
import { hasConfiguration } from '../../common/paths.js';
import { configPathOf } from '../../config/settings.js';
import { addedNoteIn } from '../../config/trail-files.js';
import { isProjectFolder, projectFolder } from '../../core/assistant/project-folder.js';
import { withJoinedTrail } from '../../core/assistant/scope.js';
import { examples, type SharedFlags, settingsFrom, withSharedOptions } from '../options.js';
import { logError } from '../terminal.js';

export function define(command: Command): void {
  command
    .description('answer an assistant over standard input and output, by the Model Context Protocol')
    .option('--allow-add', 'also let it add and link savepoints')
    .option('--all-projects', "also serve other projects from sources outside the trail's folder")
    .option('--folder <path>', "the project's folder, for an assistant that starts the server elsewhere");
  withSharedOptions(command)
    .addHelpText('after', examples('mcp ~/notes ~/.claude/projects', 'mcp --allow-add --project homelab'))
    .action(mcp);
}

interface Flags extends SharedFlags {
  allowAdd?: boolean;
  allProjects?: boolean;
  folder?: string;
}

async function mcp(paths: string[], flags: Flags): Promise<void> {
  const { startMcpServer } = await import('../../mcp/server.js');
  const isTold = paths.length > 0 || flags.config !== undefined;
  // Typed paths are relative to where they were typed.
  if (!isTold || flags.folder) process.chdir(projectFolder([flags.folder]));
  const root = dirname(configPathOf(flags.config));
  const hasTrail = flags.config !== undefined || isProjectFolder(root) || hasConfiguration(root);
  const note = flags.allowAdd && hasTrail ? addedNoteIn(root) : undefined;
  const readSettings = () => {
    const settings = settingsFrom(paths, flags, { mayBeEmpty: true });
    const own = { ...settings, unlisted: settings.unlisted.filter((path) => path !== note), threads: false };
    return withJoinedTrail(own);
  };
  await startMcpServer({
    readSettings,
    isOwnPartOnly: !isTold && !flags.project && !flags.allProjects,
    allowsAdding: flags.allowAdd ?? false,
    note,
    onError: (error) => logError(`${error.message} The last good archive is still served.`),
  });
}
