import { dirname } from 'node:path';
import type { Command } from 'commander';
import { configPathOf } from '../../config/settings.js';
import { addedNoteIn } from '../../config/trail-files.js';
import { examples, type SharedFlags, settingsFrom, withSharedOptions } from '../options.js';
import { logError } from '../terminal.js';

export function define(command: Command): void {
  command
    .description('answer an assistant over standard input and output, by the Model Context Protocol')
    .option('--allow-add', 'also let it add savepoints');
  withSharedOptions(command)
    .addHelpText('after', examples('mcp ~/notes ~/.claude/projects', 'mcp --allow-add --project homelab'))
    .action(mcp);
}

async function mcp(paths: string[], flags: SharedFlags & { allowAdd?: boolean }): Promise<void> {
  const { startMcpServer } = await import('../../mcp/server.js');
  const note = flags.allowAdd ? addedNoteIn(dirname(configPathOf(flags.config))) : undefined;
  const readSettings = () => {
    const settings = settingsFrom(paths, flags);
    return { ...settings, unlisted: settings.unlisted.filter((path) => path !== note), threads: false };
  };
  await startMcpServer(readSettings, note, (error) =>
    logError(`${error.message} The last good archive is still served.`),
  );
}
