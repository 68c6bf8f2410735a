import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Command } from 'commander';
import { buildSite } from '../../build/build-site.js';
import { attempt, TrailError } from '../../common/errors.js';
import { displayPath, expandHome } from '../../common/paths.js';
import { counted } from '../../common/wording.js';
import type { Settings } from '../../config/settings.js';
import { findTrailFolder } from '../../config/trail-folder.js';
import { checkFitToPublish } from '../../core/publishing/guard.js';
import { recordSite } from '../../core/publishing/last-site.js';
import { obeysConfiguration } from '../../core/publishing/up-to-date.js';
import type { Snapshot } from '../../core/snapshot.js';
import { summariseSite } from '../../core/summary.js';
import { isProblem } from '../../reports/findings.js';
import { examples, type SharedFlags, settingsFrom, withSharedOptions } from '../options.js';
import { exitOnSignals } from '../signals.js';
import { log, logWarnings } from '../terminal.js';

interface Flags extends SharedFlags {
  out?: string;
  strict?: boolean;
}

const MOST_TRIES = 5;

export function define(command: Command): void {
  command
    .description('write the site, with tags only unless --context says more')
    .option('--out <folder>', "where to write it (default: dist, in the trail's folder)")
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

class Overtaken extends Error {}

async function build(paths: string[], flags: Flags): Promise<void> {
  const out = flags.out ? resolve(expandHome(flags.out)) : join(findTrailFolder(process.cwd()), 'dist');
  exitOnSignals();
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    try {
      return await buildOnce(() => settingsFrom(paths, flags), out, flags);
    } catch (error) {
      if (!(error instanceof Overtaken)) throw error;
      log('The configuration or the site has changed meanwhile, so the build starts again.');
    }
  }
  throw new TrailError(
    'The build could not finish, because its configuration or its site kept changing.',
    'Stop whatever else writes to them, and build again.',
  );
}

async function buildOnce(readSettings: () => Settings, out: string, flags: Flags): Promise<void> {
  // Each build puts a new folder in place. Its files tell nothing, since a draft links to those that are unchanged.
  const siteNow = () => attempt(() => [statSync(out).ino, statSync(out).birthtimeMs].join());
  const siteAtStart = siteNow();
  let read: Snapshot;
  const checkConfiguration = () => {
    if (!obeysConfiguration(read, readSettings())) throw new Overtaken();
  };

  const { snapshot, notes } = await buildSite(readSettings(), out, {
    async onSnapshot(snapshot) {
      read = snapshot;
      await checkFitToPublish(snapshot, existsSync(join(out, 'savepoints')));
      const { findings } = await snapshot.audit();
      logWarnings(findings);
      failIfStrict(findings.filter(isProblem).length, flags);
      log(`Writing the pages of ${counted(snapshot.trail.savepoints.length, 'savepoint')}…`);
    },
    onHostLimits(warnings) {
      log(...warnings);
      failIfStrict(warnings.length, flags);
    },
    beforeReplace() {
      checkConfiguration();
      // A build that began later has finished, and may have read a note that has since been marked private.
      if (siteNow() !== siteAtStart) throw new Overtaken();
    },
  });
  checkConfiguration();
  log(
    ...summariseSite(snapshot, 'Published', recordSite(snapshot)),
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
