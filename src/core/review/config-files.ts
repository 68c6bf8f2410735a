// Decides which of a trail's two configuration files a change is written to.
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { looseName } from '../../common/nearest.js';
import { LOCAL_FILE } from '../../common/paths.js';
import { readConfig } from '../../config/file.js';
import { rewriteConfig } from '../../config/rewrite.js';
import type { Config } from '../../config/schema.js';
import type { Settings } from '../../config/settings.js';
import type { Change } from './changes.js';
import { type Rewrite, rewriteOf } from './rewrites.js';

type KeysFor = (config: Config) => Config;

export async function configRewrites(change: Change, keysFor: KeysFor, settings: Settings): Promise<Rewrite[]> {
  const { root, configPath, configFiles } = settings;
  const rewrite = (path: string, keys = keysFor) => rewriteOf(path, () => rewriteConfig(path, keys));
  const localPath = join(root, LOCAL_FILE);
  if (!configFiles.includes(localPath) || localPath === configPath) return rewrite(configPath);

  const local = readConfig(localPath);
  const { keep: _, ...lifted } = keysFor(local);
  if (change.action === 'keep') {
    const holdsIt = !isDeepStrictEqual([lifted.hide, lifted.dismissed], [local.hide ?? [], local.dismissed ?? []]);
    return [...(await rewrite(configPath)), ...(holdsIt ? await rewrite(localPath, () => lifted) : [])];
  }
  // The local file's edit wins, so one that is there is changed there.
  const isEditedThere =
    change.action === 'edit' &&
    Object.keys(local.edits ?? {}).some((name) => !isDeepStrictEqual(local.edits?.[name], lifted.edits?.[name]));
  return rewrite(isEditedThere || saysSecret(keysFor({}), local) ? localPath : configPath);
}

/** A project's name, a folder's or an edit may hold the very words that the local file keeps out of the repository. */
function saysSecret({ projects, edits = {} }: Config, local: Config): boolean {
  const said = [
    ...(projects?.assign ?? []).flatMap(({ project, path = '' }) => [project, path]),
    ...Object.values(edits).flatMap((edit) => Object.values(edit).flat()),
  ];
  const secrets = [...(local.mask ?? []), ...(local.projects?.exclude ?? [])];
  return secrets.some((secret) => said.some((text) => looseName(text ?? '').includes(looseName(secret))));
}
