import { type Command, Option } from 'commander';
import type { Excerpt } from '../archive/types.js';
import { TrailError, UsageError } from '../common/errors.js';
import { counted, shortened, UNFILED } from '../common/wording.js';
import { toData } from '../core/data.js';
import { load } from '../core/pipeline.js';
import { placeOf } from '../reports/findings.js';
import type { Savepoint, Trail } from '../trail/types.js';
import { accountData, excerptBlocks, indented, linkLines, statusLine } from './account.js';
import { type Reach, widenedExcerpt } from './branch.js';
import { examples, type SharedFlags, settingsFrom, wholeNumber, withSharedOptions } from './options.js';
import { print, tell, tellWarnings } from './terminal.js';

const MOST_CANDIDATES = 10;

export function addShow(program: Command): void {
  const command = program
    .command('show')
    .description('print one savepoint, its links and the text around it')
    .argument('<id>', 'an id or any part that only one has, or the name in a tag\'s "id:" field')
    .addOption(new Option('--format <format>', 'how to print it').choices(['text', 'json']).default('text'))
    .option('--before <count>', 'this many whole messages before it', wholeNumber)
    .option('--after <count>', 'this many whole messages after it', wholeNumber);
  withSharedOptions(command)
    .addHelpText(
      'after',
      examples('show 012d469b ~/notes', 'show 2026-10-09 ~/.claude/projects --before 20 --format json'),
    )
    .action(show);
}

async function show(id: string, paths: string[], flags: SharedFlags & Reach & { format: string }): Promise<void> {
  const settings = settingsFrom(paths, flags);
  const reaches = flags.before !== undefined || flags.after !== undefined;
  const context = settings.context === 'none' ? 'none' : reaches ? 'full' : 'excerpt';
  const { archive, trail } = await load({ ...settings, threads: false }, context);
  tellWarnings(archive.findings);

  const savepoint = pick(id, trail);
  const excerpt = reaches ? widenedExcerpt(savepoint, archive, flags) : archive.excerpts.get(savepoint.id);
  const data = { ...toData([]), savepoints: [accountData(savepoint, excerpt, trail)] };
  print(flags.format === 'json' ? JSON.stringify(data, null, 2) : asText(savepoint, excerpt, trail));

  if (reaches && context === 'none') tell('The context is "none", so no messages are shown. Add --context excerpt.');
  else if (reaches && !savepoint.position)
    tell('--before and --after count messages, and this savepoint is in a note.');
}

function pick(given: string, { savepoints, byId }: Trail): Savepoint {
  const part = given.trim().toLowerCase();
  if (part === '') throw new UsageError('The id is empty.', '"savepoint-trail list" prints the ids.');
  const named = savepoints.filter(({ name }) => name?.toLowerCase() === part);
  const candidates = named.length > 0 ? named : savepoints.filter(({ id }) => id.includes(part));
  const found = byId.get(part) ?? (candidates.length === 1 ? candidates[0] : undefined);
  if (found) return found;

  if (candidates.length === 0) {
    throw new TrailError(
      `No savepoint has ${JSON.stringify(given)} in its id.`,
      'It may be withheld, or its headline edited. Find it with "savepoint-trail search" or "savepoint-trail list".',
    );
  }
  const lines = candidates.slice(0, MOST_CANDIDATES).map(({ id, headline }) => `  ${id}  ${shortened(headline, 80)}`);
  throw new TrailError(
    `${JSON.stringify(given)} fits ${counted(candidates.length, 'savepoint')}.`,
    ['Give more of the id:', ...lines, ...(candidates.length > MOST_CANDIDATES ? ['  …'] : [])].join('\n'),
  );
}

function asText(savepoint: Savepoint, excerpt: Excerpt | undefined, trail: Trail): string {
  const { headline, context, body, lines } = savepoint;
  const links = linkLines(savepoint, trail);
  const blocks = [
    [headline, context].filter(Boolean).join('\n'),
    body,
    lines.map(({ label, value }) => `${label}: ${value}`).join('\n'),
    fieldLines(savepoint, trail).join('\n'),
    links.length > 0 && `Links:\n${indented(links.join('\n'))}`,
    ...(excerpt ? excerptBlocks(excerpt, savepoint, trail) : []),
  ];
  return blocks.filter(Boolean).join('\n\n');
}

function fieldLines(savepoint: Savepoint, trail: Trail): string[] {
  const { timestamp, timestampFrom, project, projectFrom } = savepoint;
  const inferred = (value: string, from: string | null) => (from === 'tag' ? value : `${value} (inferred)`);
  const fields = [
    ['Id', savepoint.id],
    ['Name', savepoint.name],
    ['Status', statusLine(savepoint, trail)],
    ['Date', timestamp ? inferred(timestamp, timestampFrom) : 'Undated'],
    ['Project', project ? inferred(project, projectFrom) : UNFILED],
    ['Category', savepoint.category],
    ['Function', savepoint.function],
    ['Keywords', savepoint.keywords.join(', ')],
    ['Importance', savepoint.importance],
    ['Confidence', savepoint.confidence],
    ['Influence', savepoint.influence],
    ...Object.entries(savepoint.extra),
    ...savepoint.sources.map((source) => ['Source', placeOf(source)]),
  ];
  return fields.filter(([, value]) => value).map(([label, value]) => `${`${label}:`.padEnd(11)} ${value}`);
}
