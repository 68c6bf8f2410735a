import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { HEADER } from '../archive/collected/schema.js';
import { CONFIG_FILE, packageRoot } from '../common/paths.js';
import { readConfig } from '../config/file.js';
import { rewriteConfig } from '../config/rewrite.js';
import { isOwnClone, SAMPLE_GLOB } from '../config/sample.js';
import type { Config } from '../config/schema.js';
import { resolveEvenIfEmpty } from '../config/settings.js';
import { COLLECTED_FILE } from '../config/trail-files.js';
import { mergeByUnion } from '../core/committed/git-attributes.js';
import { FILES_FOR_HOST } from '../core/committed/host-files.js';
import { shareState } from '../core/committed/shared-state.js';
import { folderProjects } from '../core/folder-project.js';
import { git, repositoryOf } from '../files/git.js';
import { createFile, mergeIntoFile, type Outcome, writeFile } from './files.js';
import { findOwnRecipes, folderIn, type OwnRecipe, type Places, writeRecipe } from './recipe-files.js';
import { type Deployment, type Host, RECIPES } from './recipes.js';
import { COMMAND, INSTALL, vendorSelf } from './vendor.js';

const SCHEMA = 'vendor/savepoint-trail.schema.json';
const TAGS_ONLY = '--context none';

/** What the owner has asked for, and the configuration is to keep. */
export interface Choices extends Pick<Config, 'context' | 'locked'> {
  hostSources: string[];
  /** Whether those hold decision records. */
  hasRecords: boolean;
}

/** Writes what a folder needs to be built by a host. It overwrites only what `init` itself wrote. */
export async function scaffold(trail: string, asked: Host | undefined, choices: Choices) {
  const places = { trail, top: repositoryOf(trail) ?? trail };
  // A clone of this project builds with its own code, and must not publish its sample.
  const isClone = isOwnClone(trail);
  const outcomes = [writeConfig(trail, isClone, choices), ...FILES_FOR_HOST.map((name) => createEmpty(trail, name))];
  // The host must know of secret rules before it first builds.
  shareState(resolveEvenIfEmpty({}, trail));
  if (!isClone) outcomes.push(...vendorSelf(trail));
  outcomes.push(writeFile(trail, SCHEMA, readFileSync(join(packageRoot, 'lib/config.schema.json'))));

  const config = readConfig(join(trail, CONFIG_FILE));
  const own = findOwnRecipes(places);
  // Without a level in the configuration, a released recipe published tags alone, whatever was collected.
  const staysTagsOnly = !config.context && own.some(({ isReleased, text }) => isReleased || text.includes(TAGS_ONLY));
  const deployment = await deploymentOf(places, isClone, Boolean(config.locked), staysTagsOnly);
  const recipes = hostsFor(asked, own).map((host) => writeRecipe(host, deployment, places, own));
  return {
    outcomes: [...outcomes, ...recipes.flatMap((one) => one.outcomes)],
    recipes,
    deployment,
    config,
    staysTagsOnly,
  };
}

function writeConfig(trail: string, isClone: boolean, { context, locked, hostSources, hasRecords }: Choices): Outcome {
  const first: Config = {
    $schema: `./${SCHEMA}`,
    title: 'Savepoint trail',
    sources: ['content'],
    exclude: isClone ? [SAMPLE_GLOB] : [],
    hide: [],
  };
  const created = createFile(trail, CONFIG_FILE, `${JSON.stringify(first, null, 2)}\n`);
  const updated = mergeIntoFile(trail, CONFIG_FILE, () =>
    rewriteConfig(join(trail, CONFIG_FILE), (config) => ({
      ...(context && { context }),
      ...(locked && { locked }),
      hostSources: [...new Set([...(config.hostSources ?? []), ...hostSources])],
      ...(hasRecords && { records: [...new Set([...(config.records ?? []), 'adr' as const])] }),
    })),
  );
  return created.action === 'wrote' ? created : updated;
}

function createEmpty(trail: string, name: string): Outcome {
  const outcome = createFile(trail, name, name === COLLECTED_FILE ? `${JSON.stringify(HEADER)}\n` : '');
  mergeByUnion(trail, name);
  return outcome;
}

/** Every recipe is brought up to date, so that none is left to run an older command. */
function hostsFor(asked: Host | undefined, own: OwnRecipe[]): Host[] {
  const present = own.map(({ host }) => host);
  // A Pages project would fail on a Worker's settings.
  const host = asked === 'cloudflare' && present.includes('cloudflare-pages') ? 'cloudflare-pages' : asked;
  if (!host) return present.length > 0 ? [...new Set(present)] : ['github'];
  return [...new Set([host, ...present.filter((other) => RECIPES[other].file !== RECIPES[host].file)])];
}

async function deploymentOf(
  places: Places,
  isClone: boolean,
  isLocked: boolean,
  isTagsOnly: boolean,
): Promise<Deployment> {
  const { top, trail } = places;
  const name = folderProjects(top).own ?? '';
  // Names of projects match without regard to separators, and these characters need no escape in any recipe.
  const repository = name.replace(/[^\p{L}\p{M}\p{N}._ +@-]/gu, '-');
  const tracksDist = await git(trail, 'ls-files', 'dist').then(Boolean, () => false);
  const out = tracksDist ? 'dist-trail' : 'dist';
  const words = [
    isClone ? 'npm run build --' : `${COMMAND} build`,
    '--hosted',
    repository && `--repository ${repository.includes(' ') ? `'${repository}'` : repository}`,
    isTagsOnly && TAGS_ONLY,
    isLocked ? `--single-file ${out}/index.html --lock` : tracksDist && `--out ${out}`,
  ];
  return {
    folder: folderIn(places),
    repository,
    install: isClone ? undefined : INSTALL,
    build: words.filter(Boolean).join(' '),
    out,
    isLocked,
    hasManifest: !isClone && existsSync(join(trail, 'package.json')),
  };
}
