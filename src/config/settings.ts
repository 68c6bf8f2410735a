import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { ArchiveSettings, ContextLevel } from '../archive/types.js';
import type { ReadOptions } from '../chats/types.js';
import { UsageError } from '../common/errors.js';
import { expandHome } from '../common/paths.js';
import type { TrailOptions } from '../trail/types.js';
import { defaultSources, withKeptSuggestions } from './default-sources.js';
import { CONFIG_FILE, readConfig } from './file.js';
import { type Config, type Options, optionsSchema } from './schema.js';
import { describeIssues, type NameOf } from './validate.js';

/** The configuration file and one run's options as one, with defaults filled in and paths made absolute. */
export interface Settings extends ReadOptions, Omit<ArchiveSettings, 'context'>, TrailOptions {
  /** Undefined until a command applies its own default. */
  context: ContextLevel | undefined;
  /** The configuration file, which may not exist. */
  configPath: string;
  unthreaded: string[];
  dismissed: string[];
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
  const options = parseOptions(input, nameOf);
  const configPath = configPathOf(options.config, folder);
  const config = options.config || existsSync(configPath) ? readConfig(configPath) : {};
  const root = dirname(configPath);
  const site = options.site ?? config.site;

  return {
    root,
    configPath,
    paths: withKeptSuggestions(
      absolute(options.sources, folder) ?? defaultSources(absolute(config.sources, root), root),
      root,
    ),
    records: [...new Set([...(config.records ?? []), ...(options.records ?? [])])],
    cache: options.cache ?? true,
    title: options.title ?? config.title ?? 'Savepoint trail',
    description: options.description ?? config.description,
    site: site && new URL(site).origin,
    // People give the whole address of a site that lives under a path.
    base: withSlashes(options.base ?? config.base ?? (site ? decodeURI(new URL(site).pathname) : '/')),
    mount: withSlashes(options.mount ?? config.mount ?? '/'),
    customCss: absolute(options.customCss, folder) ?? absolute(config.customCss, root) ?? [],
    publicDir: (absolute(options.publicDir, folder) ?? absolute(config.publicDir, root))?.[0],
    timezone: options.timezone ?? config.timezone ?? 'UTC',
    sourceUrl: options.sourceUrl ?? config.sourceUrl,
    context: options.context ?? config.context,
    since: options.since,
    until: options.until,
    families: options.families ?? config.families ?? {},
    links: options.links ?? config.links ?? [],
    dismissed: options.dismissed ?? config.dismissed ?? [],
    model: modelOf(options, folder, modelOf(config, root)),
    unthreaded: options.unthreaded ?? config.unthreaded ?? [],
    keep: [...(config.keep ?? []), ...(options.keep ?? [])],
    edits: { ...config.edits, ...options.edits },
    ...withholding(config, options),
  };
}

export function configPathOf(given: string | undefined, folder = process.cwd()): string {
  return resolve(folder, expandHome(given ?? CONFIG_FILE));
}

/** Lists that keep something private add up, so that a flag never publishes what the file withholds. */
function withholding(
  config: Config,
  options: Options,
): Pick<Settings, 'exclude' | 'hide' | 'mask' | 'unmask' | 'projects'> {
  const both = (list: (from: Config) => string[] | undefined) => [config, options].flatMap((from) => list(from) ?? []);
  return {
    exclude: both((from) => from.exclude).map(expandHome),
    hide: both((from) => from.hide),
    mask: both((from) => from.mask),
    unmask: both((from) => from.unmask),
    projects: {
      include: options.projects?.include ?? config.projects?.include ?? [],
      exclude: both((from) => from.projects?.exclude),
      aliases: options.projects?.aliases ?? config.projects?.aliases ?? {},
      assign: options.projects?.assign ?? config.projects?.assign ?? [],
    },
  };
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

function absolute(paths: string | string[] | undefined, folder: string): string[] | undefined {
  const list = [paths ?? []].flat();
  return list.length > 0 ? list.map((path) => resolve(folder, expandHome(path))) : undefined;
}

/** The base and the mount as they stand in a URL. */
export function rootOf(base: string, mount: string): string {
  return new URL(withSlashes(`${base}/${mount}`), 'http://localhost').pathname;
}

function withSlashes(path: string): string {
  return `/${path}/`.replace(/\/+/g, '/');
}
