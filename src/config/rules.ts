import { dirname, join } from 'node:path';
import type { Rules } from '../archive/settings.js';
import { CONFIG_FILE, expandHome } from '../common/paths.js';
import { absolute } from './absolute.js';
import { mergeConfigs, readConfig } from './file.js';
import { rulesOfOtherBranches } from './other-branches.js';
import type { Config } from './schema.js';

/** What configuration files of one folder withhold, mask and edit, on this branch and on the others. */
export function readRules(files: string[], scope?: string): Rules {
  const root = dirname(files[0] ?? '.');
  const { config, inherited } = withOtherBranches(readConfig(...files), root);
  return { ...rulesOf(config, root), inherited, configFiles: files, ...(scope && { scope }) };
}

export function withOtherBranches(written: Config, root: string) {
  const { config, places } = rulesOfOtherBranches(written, join(root, CONFIG_FILE));
  const inherited = places.length > 0 ? rulesOf(config, root) : undefined;
  return { config: mergeConfigs([written, config]), inherited, places };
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
