import { existsSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { type BuildChecks, buildSite } from '../../build/build-site.js';
import { attempt, TrailError, UsageError } from '../../common/errors.js';
import { displayPath, expandHome } from '../../common/paths.js';
import { counted, formatBytes } from '../../common/wording.js';
import type { Settings } from '../../config/settings.js';
import { findTrailFolder } from '../../config/trail-folder.js';
import { checkFitToPublish } from '../../core/publishing/guard.js';
import { recordSite } from '../../core/publishing/last-site.js';
import { obeysConfiguration } from '../../core/publishing/up-to-date.js';
import type { Snapshot } from '../../core/snapshot.js';
import { summariseSite } from '../../core/summary.js';
import { isProblem } from '../../reports/findings.js';
import { type BuildFlags, settingsToBuild } from '../build-settings.js';
import { examples, withSharedOptions } from '../options.js';
import { exitOnSignals } from '../signals.js';
import { log, logWarnings } from '../terminal.js';

interface Flags extends BuildFlags {
  out?: string;
  singleFile?: string;
  strict?: boolean;
}

/** A folder or a single file. */
interface Output {
  path: string;
  holdsSavepoints(): boolean;
  write(settings: Settings, checks: BuildChecks): ReturnType<typeof buildSite>;
  closingLines(): string[];
}

const MAX_TRIES = 5;

export function define(command: Command): void {
  command
    .description('write the site, with tags only unless --context says more')
    .option('--out <folder>', "where to write it (default: dist, in the trail's folder)")
    .addOption(
      new Option('--single-file <file>', 'write it as one HTML file, which opens from disk').conflicts([
        'out',
        'publicDir',
      ]),
    )
    .option('--lock', 'encrypt that file, with a password that is asked for or is in SAVEPOINT_TRAIL_PASSWORD')
    .option('--hosted', 'read what a host does: the committed files and "hostSources", all of which must be whole')
    .option('--repository <name>', "with --hosted: the repository's name, where a host's checkout has another")
    .option('--base <path>', 'the path that the site is served under (default: /)')
    .option('--site <url>', "the site's address, for canonical URLs, a feed and a sitemap")
    .option('--title <text>', "the site's name")
    .option('--public-dir <folder>', 'files to copy into it as they are, such as CNAME')
    .option('--strict', 'fail on any warning, and keep the last site');
  withSharedOptions(command)
    .addHelpText(
      'after',
      examples(
        'build ~/notes',
        'build --context excerpt --site https://example.org --base /trail/',
        'build --single-file trail.html --lock',
      ),
    )
    .action(build);
}

class Overtaken extends Error {}

async function build(paths: string[], flags: Flags): Promise<void> {
  const readSettings = await settingsToBuild(paths, flags);
  const output =
    flags.singleFile === undefined ? folderOutput(flags) : await fileOutput(flags.singleFile, flags, readSettings());
  exitOnSignals();
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    try {
      return await buildOnce(readSettings, output, flags);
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

function folderOutput({ out, lock }: Flags): Output {
  if (lock)
    throw new UsageError('Only a single file can be locked.', 'Add --single-file, as in --single-file trail.html.');
  const path = out ? resolve(expandHome(out)) : join(findTrailFolder(process.cwd()), 'dist');
  return {
    path,
    holdsSavepoints: () => existsSync(join(path, 'savepoints')),
    write: (settings, checks) => buildSite(settings, path, checks),
    closingLines: () => [
      `Wrote ${displayPath(path)}, ready for any static host. To look at it first, run "savepoint-trail serve" with the same paths and options.`,
    ],
  };
}

async function fileOutput(typed: string, { lock = false }: Flags, { title, root }: Settings): Promise<Output> {
  const path = resolve(expandHome(typed));
  const { buildSingleFile } = await import('../../build/single-file/build-file.js');
  const { checkOutputFile } = await import('../../build/single-file/output-file.js');
  // Nobody should choose a password and only then hear that the file cannot be written.
  checkOutputFile(path, lock);
  const knownWords = [title, basename(root), basename(path)];
  const password = lock ? await (await import('../ask-password.js')).passwordForLock(knownWords) : undefined;
  const wrote = () => `Wrote ${displayPath(path)} (${formatBytes(statSync(path).size)})`;
  return {
    path,
    holdsSavepoints: () => existsSync(path),
    write: (settings, checks) => buildSingleFile(settings, { file: path, password }, checks),
    closingLines: () =>
      lock
        ? [
            `${wrote()}, locked. Send the password by another way than the file.`,
            'A lock cannot be taken back: whoever has this file and its password can read it for good, and pass both on.',
          ]
        : [
            `${wrote()}, which opens in a browser with no network. Anyone who has it can read it, unless you add --lock.`,
          ],
  };
}

async function buildOnce(readSettings: () => Settings, output: Output, flags: Flags): Promise<void> {
  // Each build puts a new folder or file in place. A folder's files tell nothing, since a draft links to those that are unchanged.
  const siteNow = () => attempt(() => [statSync(output.path).ino, statSync(output.path).birthtimeMs].join());
  const siteAtStart = siteNow();
  let read: Snapshot;
  const checkConfiguration = () => {
    if (!obeysConfiguration(read, readSettings())) throw new Overtaken();
  };

  const { snapshot, notes } = await output.write(readSettings(), {
    async onSnapshot(snapshot) {
      read = snapshot;
      await checkFitToPublish(snapshot, output.holdsSavepoints());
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
  log(...summariseSite(snapshot, 'Published', recordSite(snapshot)), ...notes, ...output.closingLines());
}

function failIfStrict(warnings: number, { strict }: Flags): void {
  if (strict && warnings > 0) {
    throw new TrailError(
      `Nothing was written: --strict found ${counted(warnings, 'warning')}.`,
      'Mend what they name, or leave out --strict.',
    );
  }
}
