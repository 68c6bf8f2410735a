// The only code that looks in the home folder for sources, and it runs only when the owner asks.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, relative, resolve } from 'node:path';
import { expandHome, isInside, realPathOf, withForwardSlashes } from '../common/paths.js';
import { usualSourcesIn } from '../config/default-sources.js';
import { CONFIG_FILE } from '../config/file.js';
import { rewriteConfig } from '../config/rewrite.js';
import { formats } from '../formats/index.js';
import { mergeIntoFile, type Outcome } from './files.js';

export interface LogPlace {
  tool: string;
  path: string;
}

/** The usual places of the known tools that exist on this machine, each once. */
export function findLogPlaces(folder: string, platform = process.platform): LogPlace[] {
  const variables: NodeJS.ProcessEnv = { ...process.env, APP_SETTINGS: settingsFolder(platform) };
  const places = formats.flatMap(({ name, tool = name, places: usual = [] }) =>
    usual.flatMap((place) => {
      const [, variable, rest = place] = /^\$(\w+)\/(.*)/.exec(place) ?? [];
      const start = variable ? variables[variable] : folder;
      return start ? [{ tool, path: resolve(expandHome(start), expandHome(rest)) }] : [];
    }),
  );
  const existing = places.filter(({ path }) => existsSync(path));
  return [...new Map(existing.map((place) => [realPathOf(place.path), place])).values()];
}

/** As the configuration has it, which may be committed and so names no user. */
export function asSource(path: string, folder: string): string {
  if (isInside(path, folder) && folder !== homedir()) return withForwardSlashes(relative(folder, path));
  return withForwardSlashes(isInside(path, homedir()) ? join('~', relative(homedir(), path)) : path);
}

export function addSources(folder: string, paths: string[]): Outcome {
  return mergeIntoFile(folder, CONFIG_FILE, () =>
    rewriteConfig(join(folder, CONFIG_FILE), (config) => ({
      ...config,
      // What was read while no sources were listed must not drop out now.
      sources: [
        ...(config.sources?.length ? config.sources : usualSourcesIn(folder)),
        ...paths.map((path) => asSource(path, folder)),
      ],
    })),
  );
}

function settingsFolder(platform: NodeJS.Platform): string {
  if (platform === 'win32') return process.env.APPDATA || '~/AppData/Roaming';
  return platform === 'darwin' ? '~/Library/Application Support' : process.env.XDG_CONFIG_HOME || '~/.config';
}
