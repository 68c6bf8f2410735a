import type { Command } from 'commander';
import { counted, formatCount, UNFILED } from '../../common/wording.js';
import { readSnapshot } from '../../core/snapshot.js';
import { findCandidates, type Suggestion, suggestionsAmong } from '../../core/suggest/suggestions.js';
import { placeOf } from '../../reports/findings.js';
import {
  examples,
  formatOption,
  limitFrom,
  limitOption,
  type SharedFlags,
  settingsFrom,
  withSharedOptions,
} from '../options.js';
import { log, print } from '../terminal.js';

interface Flags extends SharedFlags {
  format: 'text' | 'json';
  limit?: number;
}

export function define(command: Command): void {
  command
    .description('list moments in your chats that look like decisions and have no tag, newest first')
    .addOption(formatOption())
    .addOption(limitOption());
  withSharedOptions(command)
    .addHelpText(
      'after',
      examples('suggest ~/.claude/projects', 'suggest ~/Downloads/chatgpt-export.zip --format json'),
    )
    .action(suggest);
}

async function suggest(paths: string[], flags: Flags): Promise<void> {
  const settings = { ...settingsFrom(paths, flags), threads: false };
  const shown = await readSnapshot(settings, 'none');
  const { list } = await suggestionsAmong(await findCandidates(settings), shown);
  const listed = list.slice(0, limitFrom(flags));
  const data = { schemaVersion: 1, suggestions: listed.map(asData) };
  print(flags.format === 'json' ? JSON.stringify(data, null, 2) : listed.map(asText).join('\n\n'));

  if (list.length === 0) {
    return log(
      `There is nothing new to suggest in ${counted(shown.archive.tally.filesRead, 'file')}. It looks for plain English words that settle something, such as "let's go with".`,
      'To record a decision yourself, use "savepoint-trail add". "savepoint-trail init --assistant" lets an assistant do it.',
    );
  }
  if (listed.length < list.length) {
    log(`These are ${formatCount(listed.length)} of ${counted(list.length, 'suggestion')}. Use --limit for more.`);
  }
  log(
    'None is published yet. Give an id and the same paths to "savepoint-trail keep" or "hide", or use /review/ in "serve".',
  );
}

function asData({ savepoint: { id, headline, timestamp }, reason, path, line }: Suggestion) {
  return { id, headline, timestamp, reason, path, line };
}

function asText({ savepoint: { id, project, headline }, reason, ...place }: Suggestion): string {
  return [`${id} · ${project ?? UNFILED}`, headline, reason, placeOf(place)].join('\n  ');
}
