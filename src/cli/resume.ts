import type { Command } from 'commander';
import { readTimestamp } from '../../plugins/remark-savepoint/syntax.js';
import { Filer, projectKey } from '../archive/projects.js';
import { loosely } from '../archive/references/lookup.js';
import { TrailError, UsageError } from '../common/errors.js';
import { didYouMean } from '../common/nearest.js';
import { type Loaded, load } from '../core/pipeline.js';
import type { Project, Trail } from '../trail/types.js';
import { examples, type SharedFlags, settingsFrom, wholeNumber, withSharedOptions } from './options.js';
import { print, tellWarnings } from './terminal.js';

interface Flags extends SharedFlags {
  asOf?: string;
  maxChars?: number;
}

const YEAR_OR_MONTH = /^\d{4}(?:-(?:0[1-9]|1[0-2]))?$/;

export function addResume(program: Command): void {
  const command = program
    .command('resume')
    .description('print a brief, in Markdown, from which to take a project up again')
    .argument('<project>', 'its name, or Unfiled')
    .option('--as-of <date|id>', 'know nothing after this day or this savepoint')
    .option('--max-chars <number>', 'keep the most important and most recent that fit', wholeNumber);
  withSharedOptions(command)
    .addHelpText('after', examples('resume homelab ~/notes', 'resume homelab --as-of 2026-03-31 --max-chars 2000'))
    .action(resume);
}

async function resume(name: string, paths: string[], flags: Flags): Promise<void> {
  // A brief shows no threads and no text from around the tags, so neither is prepared.
  const loaded = await load({ ...settingsFrom(paths, flags), threads: false }, 'none');
  tellWarnings(loaded.archive.findings);
  const project = findProject(loaded, name);
  const asOf = flags.asOf === undefined ? undefined : resolveAsOf(flags.asOf, project, loaded.trail);
  const { resumeBrief } = await import('../reports/brief/brief.js');
  print(resumeBrief(project, { asOf, maxChars: flags.maxChars }));
}

function findProject({ trail, settings }: Loaded, name: string): Project {
  const projects = [...trail.projects.values()];
  const key = projectKey(new Filer({ ...settings, context: 'none' }).rename(name));
  const project = projects.find(({ label }) => projectKey(label) === key) ?? projects.find(({ slug }) => slug === name);
  if (project) return project;
  const labels = projects.map(({ label }) => label);
  throw new TrailError(
    `No project is named "${name}".${didYouMean(name, labels)}`,
    'Give the project before any path. "savepoint-trail list" shows which there are.',
  );
}

/** A savepoint of another project stands for its time. */
function resolveAsOf(text: string, project: Project, trail: Trail): string {
  const date = YEAR_OR_MONTH.test(text) ? text : readTimestamp(text)?.timestamp;
  if (date) return date;
  const savepoint =
    trail.byId.get(text) ?? trail.savepoints.find(({ name }) => name && loosely(name) === loosely(text));
  const asOf = savepoint?.project === project.name ? savepoint.id : savepoint?.timestamp;
  if (asOf) return asOf;
  throw new UsageError(
    `--as-of "${text}" is neither a date nor a savepoint that has a place in this project's history.`,
    'Give a date such as 2026-03-14, or an id from "savepoint-trail list".',
  );
}
