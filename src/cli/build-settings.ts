import { TrailError, UsageError } from '../common/errors.js';
import type { Settings } from '../config/settings.js';
import { resolveFlags, type SharedFlags } from './options.js';

export interface BuildFlags extends SharedFlags {
  hosted?: boolean;
  repository?: string;
  lock?: boolean;
}

/** Gives a function, since a build reads its settings again to see whether they have changed. */
export async function settingsToBuild(paths: string[], flags: BuildFlags): Promise<() => Settings> {
  const { hosted, repository } = flags;
  if (hosted && paths.length > 0)
    throw new UsageError('--hosted takes no paths.', 'List them in "hostSources" in the configuration.');
  if (repository !== undefined && !hosted) throw new UsageError('--repository needs --hosted.', 'Add that flag.');
  const read = () => checkedForLock(resolveFlags(paths, flags, Boolean(hosted)), flags);
  return hosted ? (await import('../core/publishing/hosted.js')).hostedSettings(read, repository) : read;
}

/** A host may still have an earlier command, in its dashboard or in a recipe that `init` could not update. */
function checkedForLock(settings: Settings, { lock }: BuildFlags): Settings {
  if (lock || !settings.locked) return settings;
  throw new TrailError(
    'Nothing was written, because the configuration says "locked" and this build has no lock.',
    'Add --single-file dist/index.html --lock. To publish for everyone, take "locked" out and run "savepoint-trail init".',
  );
}
