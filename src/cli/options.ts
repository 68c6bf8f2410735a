import { type Command, InvalidArgumentError, Option } from 'commander';
import { CONTEXT_LEVELS, type ContextLevel } from '../archive/settings.js';
import { displayPath } from '../common/paths.js';
import { withoutAbsentSources } from '../config/absent-sources.js';
import { optionsInClone } from '../config/sample.js';
import type { Options } from '../config/schema.js';
import { resolveEvenIfEmpty, resolveSettings, type Settings } from '../config/settings.js';
import { findTrailFolder } from '../config/trail-folder.js';
import { log, showProgress } from './terminal.js';

export interface SharedFlags
  extends Pick<
    Options,
    'since' | 'until' | 'config' | 'cache' | 'exclude' | 'records' | 'title' | 'base' | 'site' | 'publicDir'
  > {
  context?: ContextLevel;
  project?: string[];
  excludeProject?: string[];
  meaning?: boolean;
}

/** For a person at a terminal. The other formats are for programs, and are whole unless --limit says otherwise. */
const TEXT_LIMIT = 20;

const told = new Set<string>();

export const ID_HELP = 'an id or any part that only one has, or the name in a tag\'s "id:" field';

/** Adds `[paths...]` and the options of every command that reads. Call it after the command's own arguments. */
export function withSharedOptions(command: Command, { project = 'only this project (repeatable)' } = {}): Command {
  return command
    .argument('[paths...]', 'files and folders to read (default: "sources" in the configuration, then content/)')
    .optionsGroup('Choosing what is shown:')
    .addOption(
      new Option('--context <level>', 'how much of the text around each tag to include').choices(CONTEXT_LEVELS),
    )
    .option('--project <name>', project, repeated)
    .option('--exclude-project <name>', 'withhold this project (repeatable)', repeated)
    .option('--exclude <glob>', 'do not read these files (repeatable)', repeated)
    .option('--records <kind>', 'also read decision records (adr) or commit messages (git) (repeatable)', repeated)
    .option('--since <date>', 'only savepoints from this year, month or day on')
    .option('--until <date>', 'only savepoints up to the end of this year, month or day')
    .optionsGroup('General:')
    .option('--meaning', 'also match by meaning, with a small model that runs on this machine')
    .option('--config <file>', 'the configuration (default: the nearest savepoint-trail.config.json)')
    .option('--no-cache', 'read every file again, and store nothing')
    .option('--quiet', 'print no progress, summary or warnings');
}

export function settingsFrom(paths: string[], flags: SharedFlags, { mayBeEmpty = false } = {}): Settings {
  const settings = resolveFlags(paths, flags, mayBeEmpty);
  for (const path of settings.absentSources)
    logOnce(`The source ${displayPath(path)} is not on this machine, so only what was collected from it is read.`);
  return settings;
}

/** A command may read its settings many times. */
function logOnce(line: string): void {
  if (!told.has(line)) log(line);
  told.add(line);
}

export function resolveFlags(paths: string[], flags: SharedFlags, mayBeEmpty: boolean): Settings {
  const { since, until, config, cache, base, site, publicDir } = flags;
  const defaults: Options = (paths.length === 0 && !config && optionsInClone(findTrailFolder(process.cwd()))) || {
    sources: paths,
  };
  const options: Options = {
    ...defaults,
    ...{ since, until, config, cache, base, site, publicDir },
    exclude: [...(defaults.exclude ?? []), ...(flags.exclude ?? [])],
    meaning: flags.meaning,
    records: flags.records ?? defaults.records,
    title: flags.title ?? defaults.title,
    context: flags.context ?? defaults.context,
    projects: { include: flags.project, exclude: flags.excludeProject },
  };
  // `mount` is a place inside a host site, and here there is none.
  const settings = {
    ...(mayBeEmpty ? resolveEvenIfEmpty : resolveSettings)(options, process.cwd(), flagAt),
    mount: '/',
    onProgress: showProgress,
  };
  for (const place of settings.inheritedFrom)
    logOnce(`The configuration of ${place} hides, masks or edits more than this one does, and that holds here too.`);
  return paths.length === 0 ? withoutAbsentSources({ ...settings, unlisted: [] }) : settings;
}

function flagAt([key, inner]: PropertyKey[]): string {
  if (key === 'sources') return 'A path';
  if (key === 'projects') return inner === 'include' ? '--project' : '--exclude-project';
  return `--${String(key).replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

export function formatOption(formats = ['text', 'json']): Option {
  return new Option('--format <format>', 'how to print it').choices(formats).default('text');
}

export function limitOption(): Option {
  const meaning = `print at most this many (default: ${TEXT_LIMIT} as text, otherwise all)`;
  return new Option('--limit <count>', meaning).argParser(wholeNumber);
}

export function limitFrom({ limit, format }: { limit?: number; format: string }): number | undefined {
  return limit ?? (format === 'text' ? TEXT_LIMIT : undefined);
}

export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  savepoint-trail ${line}`).join('\n')}`;
}

export function wholeNumber(value: string): number {
  if (!/^\d{1,15}$/.test(value)) throw new InvalidArgumentError('Give a whole number.');
  return Number(value);
}

export function fieldAndValue(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, field, value = ''] = /^(\w+)=(.*)$/s.exec(text) ?? [];
  if (!field) throw new InvalidArgumentError('Give a field and its value, such as context="Because it is simpler."');
  return { ...earlier, [field]: value };
}

export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}
