import type { Finding } from '../common/finding.js';
import { didYouMean } from '../common/nearest.js';
import { UNFILED } from '../common/wording.js';
import { ID_PATTERN } from './identity.js';
import { levelsOf, type Retention, retainedCopyOf } from './levels.js';
import { type Filer, projectKey } from './projects.js';
import { finding } from './rules.js';
import type { Entry, Sighting } from './stages.js';
import type { ArchiveSettings, ContextLevel } from './types.js';

/** `author` is an explicit act: `hide`, `publish:false`, a draft or a comment. The others are filters. */
type Reason = 'author' | 'project' | 'date';

export interface Selection {
  /** By id, in the entries' order. */
  published: Map<string, { entry: Entry; levels: Map<Sighting, ContextLevel> }>;
  withheld: Entry[];
  /** Whether this withheld savepoint's window also takes text that was collected earlier. */
  removesCollectedText(id: string): boolean;
  findings: Finding[];
}

export function select(entries: Entry[], settings: ArchiveSettings, filer: Filer, retention?: Retention): Selection {
  const reasonFor = withholdingRules(settings, filer);
  const published: Selection['published'] = new Map();
  const withheld: Selection['withheld'] = [];
  const onlyFiltered = new Set<string>();

  for (const entry of entries) {
    const reason = reasonFor(entry);
    const isRemoved = reason === 'author' || !retention || (retention.prune && reason === 'project');
    const isStored = entry.sightings.some((sighting) => retainedCopyOf(sighting, retention));
    if (!reason || (isStored && !isRemoved)) {
      published.set(entry.id, { entry, levels: levelsOf(entry, settings.context, retention, reason !== undefined) });
    } else {
      withheld.push(entry);
      if (!isRemoved) onlyFiltered.add(entry.id);
    }
  }
  const findings = [...checkProjectNames(entries, settings, filer), ...checkHiddenIds(entries, settings.hide)];
  return { published, withheld, removesCollectedText: (id) => !onlyFiltered.has(id), findings };
}

function withholdingRules(settings: ArchiveSettings, filer: Filer): (entry: Entry) => Reason | undefined {
  const { since, until, projects } = settings;
  const keyOf = (name: string | null) => projectKey(filer.rename(name ?? UNFILED));
  const included = new Set(projects.include.map(keyOf));
  const excluded = new Set(projects.exclude.map(keyOf));
  const hidden = new Set(settings.hide.map((name) => name.toLowerCase()));

  return (entry) => {
    const { sightings, project, timestamp } = entry;
    if (sightings.some(({ isPrivate }) => isPrivate) || namesOf(entry).some((name) => hidden.has(name)))
      return 'author';
    const copyProjects = sightings.flatMap((copy) => filer.file(copy.record.project, [copy]).project ?? []);
    if ([project, ...copyProjects].some((name) => excluded.has(keyOf(name)))) return 'project';
    if (included.size > 0 && !included.has(keyOf(project))) return 'project';
    if (since && !(timestamp && timestamp >= since.slice(0, timestamp.length))) return 'date';
    if (until && !(timestamp && timestamp.slice(0, until.length) <= until)) return 'date';
    return undefined;
  };
}

function checkProjectNames(entries: Entry[], { projects }: ArchiveSettings, filer: Filer): Finding[] {
  const known = [...new Set(entries.map((entry) => entry.project ?? UNFILED))];
  const keys = new Set(known.map(projectKey));
  return [...projects.include, ...projects.exclude]
    .filter((name) => !keys.has(projectKey(filer.rename(name))))
    .map((name) => finding('unknown-project', `No project is named "${name}".${didYouMean(name, known)}`));
}

function checkHiddenIds(entries: Entry[], hide: string[]): Finding[] {
  if (hide.length === 0) return [];
  const byName = new Map(entries.flatMap((entry) => namesOf(entry).map((name) => [name, entry])));
  // `collect` purges a hidden savepoint, so where its file is read an absent id is as it should be.
  const readsCollected = entries.some((entry) => entry.collected);
  return hide.flatMap((listed) => {
    const name = listed.toLowerCase();
    const entry = byName.get(name);
    if (!entry) {
      const wasPurged = readsCollected && ID_PATTERN.test(name);
      return wasPurged ? [] : [finding('unknown-hidden-id', `"hide" lists ${listed}, which no savepoint has.`)];
    }
    const inNote = entry.sightings.find(
      ({ depth, collected, isPrivate }) => depth === null && !collected && !isPrivate,
    );
    const message = `${entry.id} is hidden by its id, but an edit to its tag would change the id and publish it.`;
    return inNote && entry.id.endsWith(name) ? [finding('note-hidden-by-id', message, inNote.place)] : [];
  });
}

/** What `hide` may call a savepoint: its id, the digest at the end of that, or an `id:` name. */
function namesOf({ id, sightings }: Entry): string[] {
  return [id, id.slice(-10), ...sightings.flatMap(({ record }) => record.name?.toLowerCase() ?? [])];
}
