// What a host builds: the committed files, and the folders that the owner has named for it.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { readCollected } from '../../archive/collected/read.js';
import { CONTEXT_LEVELS, type ContextLevel } from '../../archive/settings.js';
import { KEPT_FILE } from '../../archive/suggested.js';
import { TrailError } from '../../common/errors.js';
import { looseName } from '../../common/nearest.js';
import { displayPath, isInside, LOCAL_FILE, realPathOf, withForwardSlashes, withParents } from '../../common/paths.js';
import { absolute } from '../../config/absolute.js';
import { readConfig } from '../../config/file.js';
import { secretsOf } from '../../config/secrets.js';
import type { Settings } from '../../config/settings.js';
import { COLLECTED_FILE, pathsToRead } from '../../config/trail-files.js';
import { git, isShallow, repositoryOf } from '../../files/git.js';
import { entriesOf } from '../../store/entries.js';
import { savedTalkIn } from '../../store/location.js';
import { readState } from '../../store/state.js';
import { FILES_FOR_HOST } from '../committed/host-files.js';
import { shareState } from '../committed/shared-state.js';

/**
 * Checks the clone and fetches what it lacks. Gives a function, since a build reads its settings more than once.
 * @param repository Its name on the owner's machine. A host checks it out into a folder of its own choosing.
 */
export async function hostedSettings(read: () => Settings, repository: string | undefined): Promise<() => Settings> {
  const settings = read();
  const { root, configPath } = settings;
  const others = entriesOf(readState(root), 'committed').map(({ path }) => path);
  checkCommitted([configPath, ...absolute(FILES_FOR_HOST, root), ...others]);
  // So that a trial on the owner's machine ends as it will on the host.
  if (settings.hostSources.length > 0 && secretsOf(settings).rules().length > 0) {
    shareState(settings);
    throw new TrailError(
      `Nothing was written, because "hostSources" may not be read without the rules in ${LOCAL_FILE}, which a host lacks.`,
      'Move those folders to "sources", and run "savepoint-trail collect".',
    );
  }
  const collectedAt = levelCollectedIn(root);
  await fetchHistory(settings);
  return () => asHosted(read(), repository, collectedAt);
}

function asHosted(settings: Settings, repository: string | undefined, collectedAt: ContextLevel): Settings {
  const { root, configPath, projects } = settings;
  const top = repositoryOf(root) ?? root;
  // The local file is not asked, because the host has none.
  const folders = absolute(readConfig(configPath).hostSources, root);
  for (const folder of folders) checkHostSource(folder, top);
  checkPathRules(settings, folders, top, repository);

  const { paths } = pathsToRead(undefined, [dirname(join(root, COLLECTED_FILE)), ...folders], root, []);
  const isRenamed = repository && looseName(repository) !== looseName(basename(top));
  return {
    ...settings,
    isHosted: true,
    paths: paths.filter((path) => path !== savedTalkIn(root)),
    hostSources: folders,
    absentSources: [],
    unlisted: [],
    ownLogs: undefined,
    context: settings.context ?? collectedAt,
    // A glob may start from a source that only the owner's local file lists.
    globBases: [...(settings.globBases ?? []), ...folders.flatMap(withParents).filter((path) => isInside(path, top))],
    projects: isRenamed ? { ...projects, aliases: { [basename(top)]: repository, ...projects.aliases } } : projects,
  };
}

/** Records take their dates from git, and most hosts clone just the last commit. What a failure costs is checked later. */
async function fetchHistory({ root, records = [] }: Settings): Promise<void> {
  if (records.length > 0 && (await isShallow(root).catch(() => false)))
    await git(root, 'fetch', '--unshallow', '--no-tags', '--quiet').catch(() => {});
}

/** The most text that `collect` was told to keep. Reading the files also refuses one that is empty or cut short. */
export function levelCollectedIn(root: string): ContextLevel {
  if (existsSync(join(root, KEPT_FILE))) readCollected(join(root, KEPT_FILE));
  const levels = readCollected(join(root, COLLECTED_FILE))
    .savepoints.flatMap(({ savepoint }) => savepoint.tellings)
    .map(({ context }) => context);
  return CONTEXT_LEVELS.findLast((level) => levels.includes(level)) ?? 'none';
}

export function checkHostSource(path: string, top: string): void {
  const refuse = (problem: string, fix: string) =>
    new TrailError(`A host cannot build ${displayPath(path)}, because ${problem}.`, fix);
  if (!isInside(realPathOf(path), realPathOf(top)))
    throw refuse('it is outside the repository', 'List it in "sources" and not in "hostSources", and collect it.');
  const stats = statSync(path, { throwIfNoEntry: false });
  // A submodule that was not checked out is an empty folder.
  if (!stats || (stats.isDirectory() && readdirSync(path).length === 0))
    throw refuse('it is missing or empty', 'Commit it, or correct "hostSources" in the configuration.');
}

function checkCommitted(paths: string[]): void {
  const missing = paths.filter((path) => !existsSync(path)).map(displayPath);
  if (missing.length === 0) return;
  throw new TrailError(
    `Nothing was written, because the host lacks ${missing.join(' and ')}.`,
    'Run "savepoint-trail init" on your own machine, commit all that git then shows, and push.',
  );
}

/** A rule that reaches into these folders from outside the repository, as `~/shed/docs/1.md` does, would match nothing. */
function checkPathRules({ root, exclude, projects }: Settings, folders: string[], top: string, repository = ''): void {
  const firstSteps = folders.map((folder) => withForwardSlashes(relative(top, folder)).split('/')[0] ?? '');
  const names = (folders.length > 0 ? [repository, ...firstSteps] : []).filter(Boolean).map(looseName);
  const assigned = projects.exclude.length + projects.include.length > 0 ? projects.assign : [];
  const unportable = [...exclude, ...assigned.flatMap(({ path }) => path ?? [])].find((glob) => {
    const steps = glob.split(/[\\/]/);
    const at = steps.findIndex((step) => names.includes(looseName(step)));
    // A leading slash alone may stand for the top of the project.
    if (/^(?:[/~]|\w:)/.test(glob)) return at > (glob.startsWith('/') ? 1 : 0);
    return at > 0 && !isInside(join(root, ...steps.slice(0, at)), top);
  });
  if (!unportable) return;
  throw new TrailError(
    `Nothing was written, because the rule "${unportable}" depends on where the repository lies, and may not hold on a host.`,
    "Write its path from the configuration's folder.",
  );
}
