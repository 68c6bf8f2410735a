import type { Finding } from '../finding.js';
import { didYouMean } from '../nearest.js';
import { type Filer, projectKey } from './projects.js';
import { finding } from './rules.js';
import type { Entry } from './stages.js';
import { type ArchiveSettings, CONTEXT_LEVELS, type ContextLevel } from './types.js';

/** `author` is an explicit act: `hide`, `publish:false`, a draft or a comment. The others are filters. */
type Reason = 'author' | 'project' | 'date';

export interface Selection {
  /** By id, in the entries' order. */
  published: Map<string, { entry: Entry; context: ContextLevel }>;
  withheld: { entry: Entry; reason: Reason }[];
  /** Whether this withheld savepoint's window also takes text that was collected earlier. */
  removesCollectedText(id: string): boolean;
  findings: Finding[];
}

/** What `collect` has already stored, which filters do not remove. */
export interface Retention {
  levels: Map<string, ContextLevel>;
  prune: boolean;
}

const UNFILED = 'Unfiled';

export function select(entries: Entry[], settings: ArchiveSettings, filer: Filer, retention?: Retention): Selection {
  const reasonFor = withholdingRules(settings, filer);
  const published: Selection['published'] = new Map();
  const withheld: Selection['withheld'] = [];
  const onlyFiltered = new Set<string>();

  for (const entry of entries) {
    const reason = reasonFor(entry);
    const isRemoved = reason === 'author' || !retention || (retention.prune && reason === 'project');
    const stored = retention?.levels.get(entry.id);
    if (!reason || (stored && !isRemoved)) {
      published.set(entry.id, { entry, context: contextFor(entry, reason, settings.context, retention) });
    } else {
      withheld.push({ entry, reason });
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
  const hidden = new Set(settings.hide);

  return ({ id, sightings, project, timestamp }) => {
    if (hidden.has(id) || sightings.some(({ isPrivate, record }) => isPrivate || hidden.has(record.name ?? id))) {
      return 'author';
    }
    const copyProjects = sightings.flatMap((copy) => filer.file(copy.record.project, [copy]).project ?? []);
    if ([project, ...copyProjects].some((name) => excluded.has(keyOf(name)))) return 'project';
    if (included.size > 0 && !included.has(keyOf(project))) return 'project';
    if (since && !(timestamp && timestamp >= since.slice(0, timestamp.length))) return 'date';
    if (until && !(timestamp && timestamp.slice(0, until.length) <= until)) return 'date';
    return undefined;
  };
}

function contextFor(
  entry: Entry,
  filtered: Reason | undefined,
  asked: ContextLevel,
  retention?: Retention,
): ContextLevel {
  const stored = retention?.levels.get(entry.id);
  if (!retention || !stored) return asked;
  const asksForMore = CONTEXT_LEVELS.indexOf(asked) > CONTEXT_LEVELS.indexOf(stored);
  const hasLiveSource = entry.sightings.some((sighting) => !sighting.collected);
  const applies = asksForMore ? hasLiveSource && !filtered : retention.prune;
  return applies ? asked : stored;
}

function checkProjectNames(entries: Entry[], { projects }: ArchiveSettings, filer: Filer): Finding[] {
  const known = [...new Set(entries.map((entry) => entry.project ?? UNFILED))];
  const keys = new Set(known.map(projectKey));
  return [...projects.include, ...projects.exclude]
    .filter((name) => !keys.has(projectKey(filer.rename(name))))
    .map((name) => finding('unknown-project', `No project is named "${name}".${didYouMean(name, known)}`));
}

function checkHiddenIds(entries: Entry[], hide: string[]): Finding[] {
  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  const names = new Set(entries.map((entry) => entry.record.name));
  // `collect` purges a hidden savepoint, so where its file is read an absent id is as it should be.
  const mayBePurged = entries.some((entry) => entry.collected);
  return hide.flatMap((id) => {
    const inNote = byId.get(id)?.sightings.find((sighting) => sighting.depth === null && !sighting.collected);
    if (inNote && !inNote.isPrivate) {
      const message = `${id} is hidden by its id, but an edit to its tag would change the id and publish it.`;
      return [finding('note-hidden-by-id', message, inNote.place)];
    }
    const isKnown = byId.has(id) || names.has(id) || mayBePurged;
    return isKnown ? [] : [finding('unknown-hidden-id', `"hide" lists ${id}, which no savepoint has.`)];
  });
}
