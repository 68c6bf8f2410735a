import { fingerprintsFromSightings } from '../archive/choices/sightings.js';
import type { ArchiveSettings, ContextLevel, FoundInTrail } from '../archive/settings.js';
import type { Settings } from '../config/settings.js';
import type { Entry } from '../store/entries.js';
import { readState } from '../store/state.js';
import { restores } from './sources.js';

/** How much text to prepare. `headlines` is for a command that prints no excerpt and publishes nothing. */
export type Detail = ContextLevel | 'headlines';

const NOT_FOR_ARCHIVE: Entry['type'][] = [
  'secret',
  'known-secret',
  'note',
  'collected',
  'committed',
  'worktree',
  'folder',
  'project',
  'configuration',
];

/** Only these reach the archive, so a cached one can depend on nothing else. */
export function archiveSettings(
  settings: Settings,
  found: FoundInTrail,
  detail: Detail,
  view: 'public' | 'owner' = 'public',
): ArchiveSettings {
  const { paths, unlisted, records, root, configFiles, globBases, exclude, hide, keep, dismissed, confirmed } =
    settings;
  const { edits, mask, unmask, projects, onlyProjects, since, until, sourceUrl, links } = settings;
  const others = [...settings.others, ...found.rules];
  const state = stateOf({ root, others });
  const sighted = [settings, ...others].flatMap((rules) => fingerprintsFromSightings(rules, state));
  return {
    ...{ paths, unlisted, records, root, configFiles, globBases, exclude, hide, keep, dismissed, confirmed },
    ...{ edits, mask, unmask, projects, onlyProjects, since, until, sourceUrl, links, others, view },
    ...{
      inherited: settings.inherited,
      ownLogs: settings.ownLogs,
      served: settings.served,
      cache: settings.cache,
      hostSources: settings.hostSources,
    },
    context: detail === 'headlines' ? 'none' : detail,
    infersHeadlines: (detail === 'headlines' ? settings.context : detail) !== 'none',
    restores: restores(settings, found, view === 'owner' ? 'changing' : 'reading'),
    state: [...sighted, ...state],
  };
}

/** What the trail and the others that bind have learnt, as far as the archive asks about it. */
export function stateOf({ root, others }: Pick<ArchiveSettings, 'root' | 'others'>): Entry[] {
  return [...new Set([...others.map((other) => other.root), root])]
    .flatMap(readState)
    .filter(({ type }) => !NOT_FOR_ARCHIVE.includes(type));
}
