import type { Command } from 'commander';
import { counted, formatCount, shortened, UNFILED } from '../../common/wording.js';
import { readSnapshot } from '../../core/snapshot.js';
import { findCandidates } from '../../core/suggest/candidates.js';
import { suggestionsAmong } from '../../core/suggest/suggestions.js';
import type { Suggestion } from '../../core/suggest/types.js';
import { placeOf } from '../../reports/findings.js';
import { sizeOfAnswers } from '../../store/answers.js';
import { sendChats } from '../ask-model.js';
import {
  examples,
  formatOption,
  limitFrom,
  limitOption,
  type SharedFlags,
  settingsFrom,
  wholeNumber,
  withSharedOptions,
} from '../options.js';
import { warningOfDamage } from '../output/damage.js';
import { log, print } from '../terminal.js';

interface Flags extends SharedFlags {
  format: 'text' | 'json';
  limit?: number;
  with?: string;
  yes?: boolean;
  timeout: number;
}

const TIMEOUT = 300;

export function define(command: Command): void {
  command
    .description('list moments in your chats that look like decisions and have no tag, newest first')
    .option(
      '--with <command>',
      'have a model read the chats: claude, codex, gemini, or any command that reads a prompt',
    )
    .option('--yes', 'send them without asking')
    .option('--timeout <seconds>', 'how long to wait for each answer', wholeNumber, TIMEOUT)
    .addOption(formatOption())
    .addOption(limitOption());
  withSharedOptions(command)
    .addHelpText(
      'after',
      examples(
        'suggest ~/.claude/projects --with claude',
        'suggest ~/Downloads/chatgpt-export.zip --with "ollama run qwen3" --since 2026-06',
        'suggest ~/.claude/projects --format json',
      ),
    )
    .action(suggest);
}

async function suggest(paths: string[], flags: Flags): Promise<void> {
  const settings = { ...settingsFrom(paths, flags), threads: false };
  const afterAsking = flags.with === undefined ? undefined : await sendChats(flags.with, settings, flags);
  const shown = await readSnapshot(settings, 'none');
  const candidates = afterAsking ?? (await warningOfDamage((onFinding) => findCandidates(settings, onFinding)));
  const { list, snapshot } = await suggestionsAmong(candidates, shown);
  const listed = list.slice(0, limitFrom(flags));
  const data = { schemaVersion: 1, suggestions: listed.map(asData) };
  print(flags.format === 'json' ? JSON.stringify(data, null, 2) : listed.map(asText).join('\n\n'));

  if (flags.with === undefined && sizeOfAnswers(settings.root) === 0) {
    log(
      'Without a model, only plain choices, answers and rules are found. "--with claude" finds far more, as do codex, gemini and a local model.',
    );
  }
  if (snapshot.archive.findings.some(({ rule }) => rule === 'private-chat'))
    log('Chats that were held in a private folder are left out. To use them, list its name in "projects.keep".');
  if (list.length === 0) {
    return log(
      ...snapshot.archive.findings.flatMap(({ rule, message }) => (rule === 'unknown-project' ? message : [])),
      `There is nothing new to suggest in ${counted(shown.archive.tally.filesRead, 'file')}.`,
      'To record a decision yourself, use "savepoint-trail add". "savepoint-trail init --assistant" lets an assistant do it.',
    );
  }
  if (listed.length < list.length) {
    log(`These are ${formatCount(listed.length)} of ${counted(list.length, 'suggestion')}. Use --limit for more.`);
  }
  log(
    'None is published yet. To keep them quickly, run "savepoint-trail serve" with the same paths and open /review/. "keep" and "hide" take ids, and the same paths.',
  );
}

function asData({ savepoint: { id, headline, timestamp, context }, reason, quote, candidate, path, line }: Suggestion) {
  const { answerKey, explains } = candidate;
  return {
    id,
    headline,
    ...(context && { context }),
    timestamp,
    reason,
    ...(answerKey && { quote, explains }),
    path,
    line,
  };
}

function asText({ savepoint: { id, project, headline, context }, reason, quote, ...place }: Suggestion): string {
  const quoted = quote && !headline.toLowerCase().includes(quote.toLowerCase()) && `“${shortened(quote, 160)}”`;
  return [`${id} · ${project ?? UNFILED}`, headline, context, quoted, reason, placeOf(place)]
    .filter(Boolean)
    .join('\n  ');
}
