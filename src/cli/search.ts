import type { Command, ParseOptionsResult } from 'commander';
import { Option } from 'commander';
import { UsageError } from '../common/errors.js';
import { counted, formatCount } from '../common/wording.js';
import { load } from '../core/pipeline.js';
import { SORTS, type Sort, search } from '../search/match.js';
import { createMemoryIndex, type MemoryIndex } from '../search/memory-index.js';
import { parseQuery, type Query } from '../search/query.js';
import { suggest } from '../search/suggest.js';
import { type Format, formatOption } from './formats.js';
import { examples, type SharedFlags, settingsFrom, wholeNumber, withSharedOptions } from './options.js';
import { formatMatches } from './search-formats.js';
import { print, tell, tellWarnings } from './terminal.js';

interface Flags extends SharedFlags {
  format: Format;
  sort: Sort;
  limit?: number;
}

/** For a person at a terminal. The other formats are for programs, and are whole unless --limit says otherwise. */
const TEXT_LIMIT = 20;

export function addSearch(program: Command): void {
  const command = program
    .command('search')
    .description('print the savepoints that match a query, best first')
    .argument('<query>', 'words, "phrases", -word, and filters such as project:homelab or after:2026-03')
    .addOption(formatOption())
    .addOption(new Option('--sort <order>', 'which come first').choices(SORTS).default('best'))
    .option('--limit <count>', `print at most this many (default: ${TEXT_LIMIT} as text, otherwise all)`, wholeNumber);
  // Otherwise the program would read `-Vim` as its own -V.
  program.enablePositionalOptions();
  allowLeadingMinus(command);
  withSharedOptions(command)
    .addHelpText(
      'after',
      examples(
        'search "plate boundaries" ~/notes',
        `search '"off-site copy" -draft project:homelab after:2026' --format json`,
        'search retries ~/.claude/projects --context full',
      ),
    )
    .action(run);
}

/** A query such as `-draft backup` looks like an option. The only real one with a single hyphen is -h. */
function allowLeadingMinus(command: Command): void {
  const parse = command.parseOptions.bind(command);
  command.parseOptions = (args): ParseOptionsResult => {
    const { operands, unknown } = parse(args);
    const [first = '', ...rest] = unknown;
    if (operands.length > 0 || !/^-(?!-|h$)/.test(first)) return { operands, unknown };
    const others = parse(rest);
    return { operands: [first, ...others.operands], unknown: others.unknown };
  };
}

async function run(text: string, paths: string[], flags: Flags): Promise<void> {
  if (text.trim() === '')
    throw new UsageError('The query is empty.', 'Give some words, or use "savepoint-trail list".');
  const settings = settingsFrom(paths, flags);
  const loaded = await load({ ...settings, threads: false }, settings.context ?? 'excerpt');
  tellWarnings(loaded.archive.findings);

  const query = parseQuery(text);
  const index = createMemoryIndex(loaded);
  const hits = await search(query, index, flags.sort);
  const limit = flags.limit ?? (flags.format === 'text' ? TEXT_LIMIT : undefined);
  const records = hits.slice(0, limit).flatMap(({ number }) => index.records[number] ?? []);
  print(formatMatches(records, flags.format, query, loaded));

  if (hits.length === 0) tell('No savepoints match.', ...(await advice(query, index)));
  else if (records.length < hits.length) {
    tell(
      `These are ${formatCount(records.length)} of ${counted(hits.length, 'match', 'matches')}. Use --limit for more.`,
    );
  }
}

async function advice(query: Query, index: MemoryIndex): Promise<string[]> {
  const suggestions = await suggest(query, index);
  return suggestions.map(({ query, count }) => `Try: ${query} (${counted(count, 'match', 'matches')})`);
}
