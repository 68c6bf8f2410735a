import { dirname } from 'node:path';
import type { Rules } from '../archive/settings.js';
import { expandHome } from '../common/paths.js';
import { absolute } from './absolute.js';
import { readConfig } from './file.js';
import type { Config } from './schema.js';

/** What configuration files of one folder withhold, mask and edit. */
export function readRules(files: string[], scope?: string): Rules {
  return { ...rulesOf(readConfig(...files), dirname(files[0] ?? '.')), configFiles: files, ...(scope && { scope }) };
}

export function rulesOf(config: Config, root: string): Omit<Rules, 'configFiles'> {
  const { sources = [], exclude = [], hide = [], keep = [], dismissed = [], confirmed = [], edits = {} } = config;
  const { mask = [], unmask = [], projects } = config;
  return {
    root,
    globBases: absolute([...sources, ...(config.hostSources ?? [])], root),
    exclude: exclude.map(expandHome),
    ...{ hide, keep, dismissed, confirmed, edits, mask, unmask },
    projects: {
      include: projects?.include ?? [],
      exclude: projects?.exclude ?? [],
      keep: projects?.keep ?? [],
      aliases: projects?.aliases ?? {},
      assign: projects?.assign ?? [],
    },
  };
}
