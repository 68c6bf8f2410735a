import type { Command } from 'commander';
import { readAsJoined } from '../../core/assistant/scope.js';
import { adviceWhenEmpty } from '../../core/summary.js';
import { examples, formatOption, type SharedFlags, settingsFrom, withSharedOptions } from '../options.js';
import { FORMATS, type Format } from '../output/savepoints.js';
import { log, logFindings, print } from '../terminal.js';

export function define(command: Command): void {
  withSharedOptions(
    command.description('print the savepoints, oldest first').addOption(formatOption(Object.keys(FORMATS))),
  )
    .addHelpText(
      'after',
      examples('list ~/notes', 'list ~/.claude/projects --project homelab --since 2026-03 --format json'),
    )
    .action(list);
}

async function list(paths: string[], flags: SharedFlags & { format: Format }): Promise<void> {
  // A list holds no threads and no text from around the tags, so neither is prepared.
  const { archive, trail } = await readAsJoined({ ...settingsFrom(paths, flags), threads: false }, 'headlines');
  logFindings(archive.findings);
  print(FORMATS[flags.format](trail.savepoints));
  if (trail.savepoints.length === 0) log(`No savepoints to list. ${adviceWhenEmpty(archive.tally)}`);
}
