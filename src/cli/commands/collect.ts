import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { CollectPlan } from '../../archive/collected/collect.js';
import { KEPT_FILE } from '../../archive/types.js';
import { UsageError } from '../../common/errors.js';
import { displayPath, expandHome } from '../../common/paths.js';
import { counted } from '../../common/wording.js';
import { type CollectOptions, collect } from '../../core/collect.js';
import { summarise } from '../../core/summary.js';
import { examples, type SharedFlags, settingsFrom, withSharedOptions } from '../options.js';
import { log, logWarnings, print } from '../terminal.js';

interface Flags extends SharedFlags, CollectOptions {
  into?: string;
}

const DEFAULT_FILE = 'content/collected.jsonl';

export function define(command: Command): void {
  command
    .description('add new savepoints to a file that is fit to commit, so that they outlive the logs')
    .option('--into <file>', `the collected file (default: ${DEFAULT_FILE})`)
    .option('--dry-run', 'print the lines that would be added, and write nothing')
    .option('--prune', 'also remove what the present notes, excludes, projects and --context leave out');
  withSharedOptions(command)
    .addHelpText(
      'after',
      examples('collect ~/.claude/projects --context excerpt --dry-run', 'collect --context none --prune'),
    )
    .action(run);
}

async function run(paths: string[], flags: Flags): Promise<void> {
  const settings = settingsFrom(paths, flags);
  const { context } = settings;
  if (!context) {
    throw new UsageError(
      'Choose how much text to keep: too much may leak when you commit it, and too little is lost with the logs.',
      'Add --context none (tags only), excerpt (a few messages around each tag) or full (whole conversations), or set "context" in the configuration.',
    );
  }
  const into = flags.into ? resolve(expandHome(flags.into)) : resolve(settings.root, DEFAULT_FILE);
  if (!/\.jsonl$/i.test(into))
    throw new UsageError(`--into ${displayPath(into)} would not be read as a source.`, 'End its name with .jsonl.');

  const plan = await collect({ ...settings, context }, into, flags);
  logWarnings(plan.findings);
  if (flags.dryRun) print(plan.addedLines.join('\n'));
  const holds = `${displayPath(into)} ${flags.dryRun ? 'would hold' : 'holds'} ${counted(plan.total, 'savepoint')}.`;
  log(...summarise({ ...plan, settings, context }, holds), ...describeChanges(plan, flags));
  if (plan.kept?.hasChanges)
    log(
      `${flags.dryRun ? 'Would also update' : 'Also updated'} ${KEPT_FILE}, to hold ${counted(plan.kept.total, 'suggestion')}.`,
    );
}

function describeChanges(
  { hasChanges, newIds, addedLines, removedIds, removedTexts }: CollectPlan,
  { dryRun }: Flags,
): string[] {
  if (!hasChanges) return ['Nothing is new, and the file is unchanged.'];
  const [added, removed] = dryRun ? ['Would add', 'Would remove'] : ['Added', 'Removed'];
  const lines = [
    `${added} ${counted(newIds.length, 'savepoint')}, with ${counted(addedLines.length, 'new or changed line')}.`,
  ];
  if (removedIds.length > 0)
    lines.push(`${removed} ${counted(removedIds.length, 'savepoint')}: ${removedIds.join(', ')}.`);
  if (removedTexts > 0)
    lines.push(`${removed} the text of ${counted(removedTexts, 'message or passage', 'messages or passages')}.`);
  if (removedIds.length + removedTexts > 0) lines.push('Git history keeps whatever was committed before.');
  return [...lines, dryRun ? 'Nothing was written.' : 'Read the diff before you commit it.'];
}
