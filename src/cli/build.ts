import { resolve } from 'node:path';
import type { Command } from 'commander';
import { TrailError } from '../common/errors.js';
import { displayPath, expandHome } from '../common/paths.js';
import { timed } from '../common/timing.js';
import { counted } from '../common/wording.js';
import type { Loaded } from '../core/pipeline.js';
import { auditTrail } from '../reports/audit/audit.js';
import { isProblem } from '../reports/findings.js';
import { summariseSite } from '../reports/summary.js';
import { examples, type SharedFlags, settingsFrom, withSharedOptions } from './options.js';
import { exitOnSignals } from './signals.js';
import { tell, tellWarnings } from './terminal.js';

interface Flags extends SharedFlags {
  out: string;
  strict?: boolean;
}

export function addBuild(program: Command): void {
  const command = program
    .command('build')
    .description('write the site, with tags only unless --context says more')
    .option('--out <folder>', 'where to write it', 'dist')
    .option('--base <path>', 'the path it is served under (default: /)')
    .option('--site <url>', 'its address, for canonical URLs, a feed and a sitemap')
    .option('--title <text>', 'its name')
    .option('--strict', 'fail on any warning, and keep the last site');
  withSharedOptions(command)
    .addHelpText(
      'after',
      examples('build ~/notes', 'build --context excerpt --site https://example.org --base /trail/'),
    )
    .action(build);
}

async function build(paths: string[], flags: Flags): Promise<void> {
  const settings = settingsFrom(paths, flags);
  const out = resolve(expandHome(flags.out));
  const { checkOutputFolder, replaceFolder } = await import('../build/folder.js');
  checkOutputFolder(out, settings.paths);
  exitOnSignals();

  const notes: string[] = [];
  const { startInBackground } = await import('../../plugins/astro-savepoint-trail/background.js');
  const background = startInBackground(settings);
  const loading = background.loading.then((loaded) => reported(loaded, flags));
  const writing = timed('pages', async () => {
    const { staticSite } = await import('../../plugins/astro-savepoint-trail/standalone.js');
    const { runAstro } = await import('../build/astro.js');
    return runAstro(
      settings,
      staticSite(settings, background, (more) => notes.push(...more)),
      'static',
    );
  });
  const [loaded, site] = await Promise.all([loading, writing]);

  const { fileSizesIn, hostLimitWarnings } = await import('../build/host-limits.js');
  const limits = hostLimitWarnings(fileSizesIn(site));
  tell(...limits);
  failIfStrict(limits.length, flags);
  // The folder may have gained files while the site was being built.
  checkOutputFolder(out, settings.paths);
  await timed('move', () => replaceFolder(out, site));

  tell(
    ...summariseSite(loaded, 'Published'),
    ...notes,
    `Wrote ${displayPath(out)}, ready for any static host. To look at it first, run "savepoint-trail serve" with the same paths and options.`,
  );
}

function reported(loaded: Loaded, flags: Flags): Loaded {
  const { findings } = auditTrail(loaded.archive, loaded.trail);
  tellWarnings(findings);
  failIfStrict(findings.filter(isProblem).length, flags);
  tell(`Writing the pages of ${counted(loaded.trail.savepoints.length, 'savepoint')}…`);
  return loaded;
}

function failIfStrict(warnings: number, { strict }: Flags): void {
  if (strict && warnings > 0) {
    throw new TrailError(
      `Nothing was written: --strict found ${counted(warnings, 'warning')}.`,
      'Mend what they name, or leave out --strict.',
    );
  }
}
