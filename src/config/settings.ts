import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { ContextLevel, ReadingSettings, Rules } from '../archive/settings.js';
import type { ReadOptions } from '../chats/types.js';
import { UsageError } from '../common/errors.js';
import { groupBy } from '../common/group.js';
import { looseName } from '../common/nearest.js';
import { CONFIG_FILE, expandHome, hasConfiguration, LOCAL_FILE } from '../common/paths.js';
import { type Entry, entriesOf } from '../store/entries.js';
import { followMove } from '../store/location.js';
import { readState } from '../store/state.js';
import type { TrailOptions } from '../trail/types.js';
import { absolute } from './absolute.js';
import { configuredSources } from './configured-sources.js';
import { configFilesIn, readConfig } from './file.js';
import { joinedBy, rulesOfJoined } from './joined.js';
import { readRules, rulesOf, withOtherBranches } from './rules.js';
import { type Config, type Options, optionsSchema } from './schema.js';
import { committedFilesIn, pathsToRead } from './trail-files.js';
import { findTrailFolder, inMainWorktree } from './trail-folder.js';
import { describeIssues, type NameOf } from './validate.js';

/** The configuration and one run's options as one, with defaults filled in and paths made absolute. */
export interface Settings extends Omit<ReadOptions, 'others'>, ReadingSettings, TrailOptions {
  /** Undefined until a command applies its own default. */
  context: ContextLevel | undefined;
  /** The file that the owner's choices are written to, which may not exist. */
  configPath: string;
  /** True when this run withholds files or projects that no configuration does. */
  withholdsByFlag: boolean;
  /** The configured sources that this machine lacks, and that were left out of `paths`. */
  absentSources: string[];
  /** The branches, worktrees and stashes that the `inherited` rules come from, as a message names them. */
  inheritedFrom: string[];
  /** True when only what a host has is read. */
  isHosted: boolean;
  locked: boolean;
  unthreaded: string[];
  /** The folder of the trail that this repository is part of, unless paths were given. */
  joins: string | undefined;
  /** The folders of those that have joined this trail. */
  repositories: string[];
  /** The absolute folder or the hub's name of the model that matches by meaning, if that was asked for. */
  model: string | undefined;
  title: string;
  description: string | undefined;
  site: string | undefined;
  /** Both have a slash at each end. */
  base: string;
  mount: string;
  customCss: string[];
  publicDir: string | undefined;
  timezone: string;
}

/** It is 23 MB, fits any host's limit for a file, and has the Apache licence, so a site may carry it. */
const DEFAULT_MODEL = 'Xenova/all-MiniLM-L6-v2';
const HUB_NAME = /^\w[\w.-]*\/\w[\w.-]*$/;

export function resolveSettings(input: Options, folder = process.cwd(), nameOf?: NameOf): Settings {
  const settings = resolveEvenIfEmpty(input, folder, nameOf);
  if (settings.paths.length + settings.absentSources.length > 0) return settings;
  throw new UsageError(
    'There is nothing to read: no path was given, no configuration lists "sources", and there is no content/ folder.',
    'Pass the files or folders that hold your notes and logs, such as ~/notes or ~/.claude/projects, or go to the folder of your trail.',
  );
}

/** To an assistant, a folder with nothing to read is an empty trail. */
export function resolveEvenIfEmpty(input: Options, folder: string, nameOf?: NameOf): Settings {
  const options = parseOptions(input, nameOf);
  const configPath = configPathOf(options.config, folder);
  const root = dirname(configPath);
  const ownFiles = [configPath, join(root, LOCAL_FILE)];
  const configFiles = [...new Set(ownFiles)].filter(
    (path) => existsSync(path) || (options.config && path === configPath),
  );
  const { config, inherited, places } = withOtherBranches(readConfig(...configFiles), root);
  followMove(root, committedFilesIn(root));
  const state = readState(root);
  const site = options.site ?? config.site;
  const given = options.sources?.length ? absolute(options.sources, folder) : undefined;
  const configured = configuredSources(config, root);
  // A committed `joins` names a folder that only some machines have.
  const joins = joinedBy(root) ?? absolute(config.joins, root).find(hasConfiguration);
  const rules = withOptions(rulesOf(config, root), rulesOf(options, folder), options);

  return {
    ...rules,
    projects: { ...rules.projects, aliases: withRenames(rules.projects.aliases, configured.renames) },
    configPath,
    configFiles,
    others: [
      ...furtherRules(root, folder, state, configFiles),
      ...secretRulesOfMain(root),
      ...(joins ? [rulesOfJoined(joins, root)] : []),
    ],
    joins: given ? undefined : joins,
    repositories: configured.repositories,
    withholdsByFlag: Boolean(options.exclude?.length || options.projects?.exclude?.length),
    ...pathsToRead(given, configured.paths, root, state),
    absentSources: given ? [] : configured.absent,
    inherited,
    inheritedFrom: places,
    hostSources: absolute(config.hostSources, root),
    isHosted: false,
    locked: config.locked ?? false,
    ownLogs: given ? undefined : configured.ownLogs,
    onlyProjects: options.projects?.include ?? [],
    records: [...new Set([...(config.records ?? []), ...(options.records ?? [])])],
    cache: options.cache ?? true,
    title: options.title ?? config.title ?? 'Savepoint trail',
    description: options.description ?? config.description,
    site: site && new URL(site).origin,
    // People give the whole address of a site that lives under a path.
    base: withSlashes(options.base ?? config.base ?? (site ? decodeURI(new URL(site).pathname) : '/')),
    mount: withSlashes(options.mount ?? config.mount ?? '/'),
    customCss: options.customCss?.length ? absolute(options.customCss, folder) : absolute(config.customCss, root),
    publicDir: absolute(options.publicDir, folder)[0] ?? absolute(config.publicDir, root)[0],
    timezone: options.timezone ?? config.timezone ?? 'UTC',
    sourceUrl: options.sourceUrl ?? config.sourceUrl,
    context: options.context ?? config.context,
    since: options.since,
    until: options.until,
    families: options.families ?? config.families ?? {},
    links: options.links ?? config.links ?? [],
    model: modelOf(options, folder, modelOf(config, root)),
    unthreaded: options.unthreaded ?? config.unthreaded ?? [],
  };
}

export function configPathOf(given: string | undefined, folder = process.cwd()): string {
  return given ? resolve(folder, expandHome(given)) : join(findTrailFolder(folder), CONFIG_FILE);
}

/** Lists that keep something private add up, so that a flag never publishes what the file withholds. */
function withOptions<Given extends Omit<Rules, 'configFiles'>>(file: Given, run: Given, { projects }: Options): Given {
  const both = (list: (from: Given) => string[] | undefined) => [file, run].flatMap((from) => list(from) ?? []);
  return {
    ...file,
    // A glob that is typed is relative to the working folder too.
    globBases: [...(file.globBases ?? []), ...(run.exclude.length > 0 ? [run.root] : [])],
    exclude: both((from) => from.exclude),
    hide: both((from) => from.hide),
    keep: both((from) => from.keep),
    dismissed: both((from) => from.dismissed),
    confirmed: both((from) => from.confirmed),
    mask: both((from) => from.mask),
    unmask: both((from) => from.unmask),
    edits: { ...file.edits, ...run.edits },
    projects: {
      include: file.projects.include,
      exclude: both((from) => from.projects.exclude),
      keep: both((from) => from.projects.keep),
      aliases: projects?.aliases ?? file.projects.aliases,
      assign: projects?.assign ?? file.projects.assign,
    },
  };
}

/** Naming one configuration switches off no other: neither the trail's usual one, nor one that `collect` was given. */
function furtherRules(root: string, folder: string, state: Entry[], own: string[]): Rules[] {
  const remembered = entriesOf(state, 'configuration').map(({ path }) => path);
  const files = [...configFilesIn(root), ...configFilesIn(findTrailFolder(folder)), ...remembered];
  const further = [...new Set(files)].filter((path) => !own.includes(path) && existsSync(path));
  return [...groupBy(further, dirname).values()].map((inFolder) => readRules(inFolder));
}

/** Git gives a worktree no local file, so the secret rules of the main work tree hold there. */
function secretRulesOfMain(root: string): Rules[] {
  const main = inMainWorktree(root);
  const file = join(main, LOCAL_FILE);
  if (main === root || !existsSync(file)) return [];
  const rules = rulesOf(readConfig(file), main);
  return [{ ...rules, globBases: [...(rules.globBases ?? []), root], configFiles: [file] }];
}

/** What the owner has said about a name wins over what a renamed folder suggests. */
function withRenames(aliases: Record<string, string>, renames: Record<string, string>): Record<string, string> {
  const said = Object.keys(aliases).map(looseName);
  const unsaid = Object.entries(renames).filter(
    ([from, to]) => !said.includes(looseName(from)) && looseName(aliases[to] ?? '') !== looseName(from),
  );
  return { ...Object.fromEntries(unsaid), ...aliases };
}

/** @param configured The configuration's model, which a bare `--meaning` keeps. */
function modelOf({ meaning }: Config, folder: string, configured?: string): string | undefined {
  if (meaning === undefined) return configured;
  if (typeof meaning === 'boolean') return meaning ? (configured ?? DEFAULT_MODEL) : undefined;
  const path = resolve(folder, expandHome(meaning.model));
  return HUB_NAME.test(meaning.model) && !existsSync(path) ? meaning.model : path;
}

function parseOptions(input: Options, nameOf?: NameOf): Options {
  const result = optionsSchema.safeParse(input);
  if (result.success) return result.data;
  throw new UsageError('An option is wrong:', describeIssues(result.error, optionsSchema, input, nameOf));
}

/** The base and the mount as they stand in a URL. */
export function rootOf(base: string, mount: string): string {
  return new URL(withSlashes(`${base}/${mount}`), 'http://localhost').pathname;
}

function withSlashes(path: string): string {
  return `/${path}/`.replace(/\/+/g, '/');
}
