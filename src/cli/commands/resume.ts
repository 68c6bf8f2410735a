import type { Command } from 'commander';
import { type BriefOptions, writeBrief } from '../../core/brief.js';
import { readSnapshot } from '../../core/snapshot.js';
import { examples, type SharedFlags, settingsFrom, wholeNumber, withSharedOptions } from '../options.js';
import { logWarnings, print } from '../terminal.js';

export function define(command: Command): void {
  command
    .description('print a brief, in Markdown, from which to take a project up again')
    .argument('<project>', 'its name, or Unfiled')
    .option('--as-of <date|id>', 'know nothing after this day or this savepoint')
    .option('--max-chars <number>', 'keep the most important and most recent that fit', wholeNumber);
  withSharedOptions(command)
    .addHelpText('after', examples('resume homelab ~/notes', 'resume homelab --as-of 2026-03-31 --max-chars 2000'))
    .action(resume);
}

async function resume(name: string, paths: string[], flags: SharedFlags & BriefOptions): Promise<void> {
  // A brief shows no threads and no text from around the tags, so neither is prepared.
  const snapshot = await readSnapshot({ ...settingsFrom(paths, flags), threads: false }, 'none');
  logWarnings(snapshot.archive.findings);
  print(writeBrief(snapshot, name, flags));
}
