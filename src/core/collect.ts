import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename } from 'node:path';
import type { CollectPlan } from '../archive/collected/collect.js';
import type { ContextLevel } from '../archive/settings.js';
import { TrailError } from '../common/errors.js';
import { CONFIG_FILE, isInside, LOCAL_FILE, realPathOf } from '../common/paths.js';
import { unmergedTipsOf } from '../config/branches.js';
import { readConfig } from '../config/file.js';
import { secretsOf } from '../config/secrets.js';
import type { Settings } from '../config/settings.js';
import { ADDED_NOTE } from '../config/trail-files.js';
import { findTrailFolder } from '../config/trail-folder.js';
import { git, gitSync, repositoryOf } from '../files/git.js';
import { savedTalkIn } from '../store/location.js';
import { Originals } from '../store/originals.js';
import { remember } from '../store/state.js';
import { eraseSavedChats } from '../store/suggestions.js';
import { allCommittedIn } from './committed/all-committed.js';
import { mergeByUnion } from './committed/git-attributes.js';
import { pathsToIgnore } from './committed/git-ignore.js';
import { ignoreLocally } from './committed/git-settings.js';
import { filesHostNeeds, hasHost } from './committed/host-files.js';
import { letIntoGit } from './committed/let-into-git.js';
import { shareState } from './committed/shared-state.js';
import { planFor, takeOutOf, updateCollected, updateJoined } from './committed/update.js';
import { afterReading } from './learn.js';
import { checkRulesHold } from './publishing/guard.js';
import { secretChoiceRewrites } from './review/config-files.js';
import { writeAll } from './review/rewrites.js';
import { readSources } from './sources.js';
import { eraseOutdatedCopies } from './suggest/saved.js';

export interface CollectOptions {
  prune?: boolean;
  dryRun?: boolean;
}

export interface Collected extends CollectPlan {
  /** The trail's other committed files that have changed. */
  alsoChanged: string[];
  /** What git was told not to stage, and the file that says so. */
  ignored?: { paths: string[]; file: string };
  /** True when git has been given the local configuration all the same, as by `git add -f`. */
  tracksLocalFile?: boolean;
}

/** Brings the collected file up to date, and takes out of every committed file what may no longer be published. */
export async function collect(
  settings: Settings & { context: ContextLevel },
  into: string,
  { prune = false, dryRun = false }: CollectOptions = {},
): Promise<Collected> {
  const sources = await readSources(settings, 'collecting');
  const run = { prune, withholdsByFlag: settings.withholdsByFlag };
  const task = { into, adds: true, run };
  const check = (plan: CollectPlan) => {
    checkRulesHold(plan.findings);
    if (prune) checkPrune(plan, settings, sources.found.lackingSecrets.length > 0);
  };
  if (prune) checkNoTalkIsAway(settings.root);
  if (dryRun) {
    const plan = await planFor(sources, settings, settings.context, task);
    check(plan);
    return { ...plan, alsoChanged: [] };
  }

  const plan = await updateCollected(sources, settings, settings.context, task, check);
  afterReading(settings, []);
  eraseOutdatedCopies([...sources.conversations, ...(sources.keptChats ?? [])], settings.root);
  await rememberConfiguration(settings, into);
  if (isInside(into, settings.root)) remember(settings.root, [{ type: 'collected', path: into }]);
  mergeByUnion(settings.root, into);
  const others = allCommittedIn(settings.root).filter((path) => realPathOf(path) !== realPathOf(into));
  const alsoChanged = await takeOutOf(others, sources, settings, run);
  if (prune) await takeOutOf([savedTalkIn(settings.root)].filter(existsSync), sources, settings, run);
  const moved = await secretChoiceRewrites(settings);
  writeAll(moved);
  shareState(settings);
  if (prune) {
    new Originals(settings.root).erase();
    eraseSavedChats(settings.root);
  }
  if (hasHost(settings.root)) letIntoGit(settings.root, filesHostNeeds(settings.root));
  const tracksLocalFile = await isTracked(LOCAL_FILE, settings.root);
  const ignored = await keepOutOfGit(settings);
  // Last, so that a fault in another repository leaves nothing undone in this one.
  alsoChanged.push(...moved.map(({ path }) => path), ...(await updateJoined(settings)));
  return { ...plan, alsoChanged, ignored, tracksLocalFile };
}

/** Pruning cannot be undone, so it is refused when the owner may not mean what they asked for. */
function checkPrune({ findings }: CollectPlan, { onlyProjects, projects }: Settings, lacksSecrets: boolean): void {
  if (lacksSecrets) {
    throw new TrailError(
      'Nothing was pruned, because secret rules of this trail are missing here.',
      `Prune where ${LOCAL_FILE} is.`,
    );
  }
  const isAboutFilter = (message: string) =>
    [...onlyProjects, ...projects.include].some((name) => message.includes(`named "${name}"`));
  const unknown = findings.find(({ rule, message }) => rule === 'unknown-project' && isAboutFilter(message));
  if (unknown) throw new TrailError(`Nothing was pruned. ${unknown.message}`, unknown.fix);
}

/** All branches share the saved talk, and here that of another's savepoints looks like talk that was withdrawn. */
function checkNoTalkIsAway(root: string): void {
  const gainsLines = (...range: string[]) =>
    /^[1-9]/.test(gitSync(root, ['diff', '--numstat', ...range, '--', ADDED_NOTE]) ?? '');
  const tips = existsSync(savedTalkIn(root)) && repositoryOf(root) ? unmergedTipsOf(root) : [];
  const away = tips.find(({ commit, tree }) => gainsLines(`HEAD...${commit}`) && gainsLines('HEAD', tree));
  if (!away) return;
  throw new TrailError(
    `Nothing was pruned, because ${away.where} has savepoints that this branch lacks, and their talk would be erased.`,
    'Merge or delete it first.',
  );
}

/** The masks of a second, uncommitted configuration must hold on the day when `--config` is forgotten. */
async function rememberConfiguration({ configPath, root }: Settings, into: string): Promise<void> {
  const trail = findTrailFolder(process.cwd());
  const isUsual =
    basename(configPath) === CONFIG_FILE && (root === trail || !isInside(into, trail) || isInside(into, root));
  if (isUsual || !readConfig(configPath).mask?.length) return;
  if (!(await isTracked(configPath, root)))
    remember(isInside(into, root) ? root : trail, [{ type: 'configuration', path: configPath }]);
}

function isTracked(path: string, folder: string): Promise<boolean> {
  return git(folder, 'ls-files', '--error-unmatch', path).then(Boolean, () => false);
}

async function keepOutOfGit(settings: Settings): Promise<Collected['ignored']> {
  const { root, paths, globBases = [] } = settings;
  if (root === homedir() && !repositoryOf(root)) return undefined;
  const secretFiles = secretsOf(settings).files.filter((path) => basename(path) !== LOCAL_FILE);
  const ignored = await pathsToIgnore({ root, sources: [...paths, ...globBases], searched: paths, secretFiles });
  return { paths: ignored, file: ignoreLocally(root, ignored) };
}
