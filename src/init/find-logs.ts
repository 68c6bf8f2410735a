// The only code that looks in the home folder for sources, and it runs only when the owner asks.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { CONFIG_FILE, expandHome, portablePath, realPathOf } from '../common/paths.js';
import { slugOf } from '../config/configured-sources.js';
import { rewriteConfig } from '../config/rewrite.js';
import { usualSourcesIn } from '../config/trail-files.js';
import { formats } from '../formats/index.js';
import type { Assistant } from './assistants.js';
import { mergeIntoFile, type Outcome } from './files.js';

export interface LogPlace {
  tool: string;
  path: string;
}

/** The usual places of the known tools that exist on this machine, each once. */
export function findLogPlaces(folder: string, platform = process.platform): LogPlace[] {
  const places = usualPlaces(formats, folder, platform);
  const existing = places.filter(({ path }) => existsSync(path));
  return [...new Map(existing.map((place) => [realPathOf(place.path), place])).values()];
}

/** Where an assistant keeps, or will keep, the logs of a folder. Of a tool's places, those that exist come before the usual one. */
export function ownLogsOf({ formats: names, logFolder }: Assistant, folder: string): string[] {
  return names.flatMap((name) => {
    const places = usualPlaces(
      formats.filter((format) => format.name === name),
      folder,
      process.platform,
    ).map(({ path }) => path);
    const existing = places.filter((path) => existsSync(path));
    const own = logFolder?.(slugOf(realPathOf(folder))) ?? '';
    return [...new Set(existing.length > 0 ? existing : places.slice(0, 1))].map((path) => join(path, own));
  });
}

function usualPlaces(ofFormats: typeof formats, folder: string, platform: NodeJS.Platform): LogPlace[] {
  const variables: NodeJS.ProcessEnv = { ...process.env, APP_SETTINGS: settingsFolder(platform) };
  return ofFormats.flatMap(({ name, tool = name, places: usual = [] }) =>
    usual.flatMap((place) => {
      const [, variable, rest = place] = /^\$(\w+)\/(.*)/.exec(place) ?? [];
      const start = variable ? variables[variable] : folder;
      return start ? [{ tool, path: resolve(expandHome(start), expandHome(rest)) }] : [];
    }),
  );
}

export function addSources(folder: string, paths: string[]): Outcome {
  return mergeIntoFile(folder, CONFIG_FILE, () =>
    rewriteConfig(join(folder, CONFIG_FILE), (config) => ({
      ...config,
      // What was read while no sources were listed must not drop out now.
      sources: [
        ...(config.sources?.length ? config.sources : usualSourcesIn(folder)),
        ...paths.map((path) => portablePath(path, folder)),
      ],
    })),
  );
}

function settingsFolder(platform: NodeJS.Platform): string {
  if (platform === 'win32') return process.env.APPDATA || '~/AppData/Roaming';
  return platform === 'darwin' ? '~/Library/Application Support' : process.env.XDG_CONFIG_HOME || '~/.config';
}
