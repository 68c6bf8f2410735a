import type { Command } from 'commander';
import { load } from '../core/pipeline.js';
import { FORMATS, type Format, formatOption } from './formats.js';
import { examples, type SharedFlags, settingsFrom, withSharedOptions } from './options.js';
import { print, tell, tellWarnings } from './terminal.js';

export function addList(program: Command): void {
  withSharedOptions(program.command('list').description('print the savepoints, oldest first').addOption(formatOption()))
    .addHelpText(
      'after',
      examples('list ~/notes', 'list ~/.claude/projects --project homelab --since 2026-03 --format json'),
    )
    .action(list);
}

async function list(paths: string[], flags: SharedFlags & { format: Format }): Promise<void> {
  // A list holds no threads and no text from around the tags, so neither is prepared.
  const { archive, trail } = await load({ ...settingsFrom(paths, flags), threads: false }, 'none');
  tellWarnings(archive.findings);
  print(FORMATS[flags.format](trail.savepoints));
  if (trail.savepoints.length === 0) tell('No savepoints to list. "savepoint-trail check" says what was passed over.');
}
