import { resolve } from 'node:path';
import type { Command } from 'commander';
import { UsageError } from '../../common/errors.js';
import { displayPath, expandHome, LOCAL_FILE } from '../../common/paths.js';
import { counted } from '../../common/wording.js';
import { COLLECTED_FILE } from '../../config/trail-files.js';
import { type Collected, type CollectOptions, collect } from '../../core/collect.js';
import { summarise } from '../../core/summary.js';
import { examples, type SharedFlags, settingsFrom, withSharedOptions } from '../options.js';
import { describeIgnored } from '../output/ignored.js';
import { log, logError, logWarnings, print } from '../terminal.js';

const BASE64_IMAGE = /(?<="data":")[\w+/=]+(?=")/g;

interface Flags extends SharedFlags, CollectOptions {
  into?: string;
}

export function define(command: Command): void {
  command
    .description('add new savepoints to a file that is fit to commit, so that they outlive the logs')
    .option('--into <file>', `the collected file (default: ${COLLECTED_FILE})`)
    .option('--dry-run', 'print the lines that would be added, and write nothing')
    .option('--prune', 'also erase for good whatever has been taken out of the committed files');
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
  const into = flags.into ? resolve(expandHome(flags.into)) : resolve(settings.root, COLLECTED_FILE);
  if (!/\.jsonl$/i.test(into))
    throw new UsageError(`--into ${displayPath(into)} would not be read as a source.`, 'End its name with .jsonl.');

  const plan = await collect({ ...settings, context }, into, flags);
  logWarnings(plan.findings);
  if (flags.dryRun) print(plan.addedLines.join('\n').replace(BASE64_IMAGE, '…'));
  const holds = `${displayPath(into)} ${flags.dryRun ? 'would hold' : 'holds'} ${counted(plan.total, 'savepoint')}.`;
  log(...summarise({ ...plan, settings, context }, holds), ...describeChanges(plan, flags));
  if (plan.alsoChanged.length > 0) log(`Also updated ${plan.alsoChanged.map(displayPath).join(' and ')}.`);
  if (plan.ignored?.paths.length) log(describeIgnored(plan.ignored));
  if (plan.tracksLocalFile) {
    logError(
      `warning: Git tracks ${LOCAL_FILE}, which holds your secret words. Run "git rm --cached ${LOCAL_FILE}", and take it out of any commit that you have yet to push.`,
    );
  }
  if (flags.prune && !flags.dryRun) log('Erased from the store all that was taken out of the committed files.');
}

function describeChanges(
  { content, newIds, addedLines, removedIds, removedTexts }: Collected,
  { dryRun, prune }: Flags,
): string[] {
  if (content === undefined) return ['Nothing is new, and the file is unchanged.'];
  const [added, removed] = dryRun ? ['Would add', 'Would remove'] : ['Added', 'Removed'];
  const lines = [
    `${added} ${counted(newIds.length, 'savepoint')}, with ${counted(addedLines.length, 'new or changed line')}.`,
  ];
  if (removedIds.length > 0)
    lines.push(`${removed} ${counted(removedIds.length, 'savepoint')}: ${removedIds.join(', ')}.`);
  if (removedTexts > 0)
    lines.push(`${removed} the text of ${counted(removedTexts, 'message or passage', 'messages or passages')}.`);
  if (removedIds.length + removedTexts > 0) {
    const kept = prune ? [] : ['What has no other copy stays in the uncommitted store, until you pass --prune.'];
    lines.push(...kept, 'Git history keeps whatever was committed before.');
  }
  return [...lines, dryRun ? 'Nothing was written.' : 'Read the diff before you commit it.'];
}
