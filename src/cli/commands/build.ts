import { resolve } from 'node:path';
import type { Command } from 'commander';
import { buildSite } from '../../build/build-site.js';
import { TrailError } from '../../common/errors.js';
import { displayPath, expandHome } from '../../common/paths.js';
import { counted } from '../../common/wording.js';
import { summariseSite } from '../../core/summary.js';
import { isProblem } from '../../reports/findings.js';
import { examples, type SharedFlags, settingsFrom, withSharedOptions } from '../options.js';
import { exitOnSignals } from '../signals.js';
import { log, logWarnings } from '../terminal.js';

interface Flags extends SharedFlags {
  out: string;
  strict?: boolean;
}

export function define(command: Command): void {
  command
    .description('write the site, with tags only unless --context says more')
    .option('--out <folder>', 'where to write it', 'dist')
    .option('--base <path>', 'the path it is served under (default: /)')
    .option('--site <url>', 'its address, for canonical URLs, a feed and a sitemap')
    .option('--title <text>', 'its name')
    .option('--public-dir <folder>', 'files to copy into it as they are, such as CNAME')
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
  exitOnSignals();

  const { snapshot, notes } = await buildSite(settings, out, {
    async onSnapshot({ audit, trail }) {
      const { findings } = await audit();
      logWarnings(findings);
      failIfStrict(findings.filter(isProblem).length, flags);
      log(`Writing the pages of ${counted(trail.savepoints.length, 'savepoint')}…`);
    },
    onHostLimits(warnings) {
      log(...warnings);
      failIfStrict(warnings.length, flags);
    },
  });
  log(
    ...summariseSite(snapshot, 'Published'),
    ...notes,
    `Wrote ${displayPath(out)}, ready for any static host. To look at it first, run "savepoint-trail serve" with the same paths and options.`,
  );
}

function failIfStrict(warnings: number, { strict }: Flags): void {
  if (strict && warnings > 0) {
    throw new TrailError(
      `Nothing was written: --strict found ${counted(warnings, 'warning')}.`,
      'Mend what they name, or leave out --strict.',
    );
  }
}
