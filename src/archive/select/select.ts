import type { Finding } from '../../common/finding.js';
import { didYouMean } from '../../common/nearest.js';
import { UNFILED } from '../../common/wording.js';
import { ID_PATTERN, namesOf } from '../ids.js';
import type { MergedSavepoint, Occurrence } from '../internal-types.js';
import { type ProjectAssigner, projectKey } from '../projects.js';
import { finding } from '../rules.js';
import type { ArchiveSettings, ContextLevel } from '../types.js';
import { levelsOf, type Retention, retainedCopyOf } from './levels.js';

/** `author` is an explicit act: `hide`, a mark of privacy or a comment. The others are filters. */
type Reason = 'author' | 'project' | 'date';

export interface Selection {
  /** By id, in the savepoints' order. */
  published: Map<string, { merged: MergedSavepoint; levels: Map<Occurrence, ContextLevel> }>;
  withheld: MergedSavepoint[];
  /** Likely examples. They are not private, so the text around them may be published. */
  held: Set<MergedSavepoint>;
  isWithheld(id: string): boolean;
  /** Whether this withheld savepoint's window also takes text that was collected earlier. */
  removesCollectedText(id: string): boolean;
  findings: Finding[];
}

export function select(
  savepoints: MergedSavepoint[],
  settings: ArchiveSettings,
  assigner: ProjectAssigner,
  retention?: Retention,
): Selection {
  const reasonFor = withholdingRules(settings, assigner);
  const published: Selection['published'] = new Map();
  const withheld: Selection['withheld'] = [];
  const onlyFiltered = new Set<string>();
  const held: Selection['held'] = new Set();
  const kept = new Set(settings.keep.map((name) => name.toLowerCase()));

  for (const merged of savepoints) {
    const reason = reasonFor(merged);
    const isRemoved = reason === 'author' || !retention || (retention.prune && reason === 'project');
    const isStored = merged.occurrences.some((occurrence) => retainedCopyOf(occurrence, retention));
    if (!reason && isLikelyExample(merged, kept)) {
      held.add(merged);
    } else if (!reason || (isStored && !isRemoved)) {
      published.set(merged.id, { merged, levels: levelsOf(merged, settings.context, retention, reason !== undefined) });
    } else {
      withheld.push(merged);
      if (!isRemoved) onlyFiltered.add(merged.id);
    }
  }
  const findings = [
    ...checkProjectNames(savepoints, settings, assigner),
    ...checkHiddenIds(savepoints, settings.hide),
    ...[...held].map(likelyExample),
    ...withheld.flatMap(checkStillCollected),
  ];
  const withheldIds = new Set(withheld.map(({ id }) => id));
  return {
    published,
    withheld,
    held,
    isWithheld: (id) => withheldIds.has(id),
    removesCollectedText: (id) => !onlyFiltered.has(id),
    findings,
  };
}

/** One copy outside a place for examples makes a savepoint real, and so does having been collected. */
function isLikelyExample({ occurrences, collected }: MergedSavepoint, kept: Set<string>): boolean {
  if (collected || !occurrences.every(({ exampleSign }) => exampleSign)) return false;
  return !namesOf(occurrences).some((name) => kept.has(name));
}

function likelyExample({ id, occurrences: [{ exampleSign, place }] }: MergedSavepoint): Finding {
  return finding('likely-example', `This tag is held as a likely example, because ${exampleSign}.`, { id, ...place });
}

/** It names the line of the collected file, and nothing of the savepoint. */
function checkStillCollected({ occurrences }: MergedSavepoint): Finding[] {
  const copy = occurrences.map((occurrence) => (occurrence.collected ? occurrence : occurrence.earlier)).find(Boolean);
  if (!copy || !occurrences.some(({ isPrivate }) => isPrivate)) return [];
  return [
    finding('withheld-after-collecting', 'This savepoint was collected, and its source now withholds it.', copy.place),
  ];
}

function withholdingRules(
  settings: ArchiveSettings,
  assigner: ProjectAssigner,
): (merged: MergedSavepoint) => Reason | undefined {
  const { since, until, projects } = settings;
  const keyOf = (name: string | null) => projectKey(assigner.rename(name ?? UNFILED));
  const included = new Set(projects.include.map(keyOf));
  const excluded = new Set(projects.exclude.map(keyOf));
  const hidden = new Set(settings.hide.map((name) => name.toLowerCase()));

  return (merged) => {
    const { occurrences, project, timestamp } = merged;
    if (occurrences.some(({ isPrivate }) => isPrivate) || namesOf(merged.occurrences).some((name) => hidden.has(name)))
      return 'author';
    const copyProjects = occurrences.flatMap((copy) => assigner.assign(copy.record.project, [copy]).project ?? []);
    if ([project, ...copyProjects].some((name) => excluded.has(keyOf(name)))) return 'project';
    if (included.size > 0 && !included.has(keyOf(project))) return 'project';
    if (since && !(timestamp && timestamp >= since.slice(0, timestamp.length))) return 'date';
    if (until && !(timestamp && timestamp.slice(0, until.length) <= until)) return 'date';
    return undefined;
  };
}

function checkProjectNames(
  savepoints: MergedSavepoint[],
  { projects }: ArchiveSettings,
  assigner: ProjectAssigner,
): Finding[] {
  const known = [...new Set(savepoints.map((merged) => merged.project ?? UNFILED))];
  const keys = new Set(known.map(projectKey));
  return [...projects.include, ...projects.exclude]
    .filter((name) => !keys.has(projectKey(assigner.rename(name))))
    .map((name) => finding('unknown-project', `No project is named "${name}".${didYouMean(name, known)}`));
}

function checkHiddenIds(savepoints: MergedSavepoint[], hide: string[]): Finding[] {
  if (hide.length === 0) return [];
  const byName = new Map(savepoints.flatMap((merged) => namesOf(merged.occurrences).map((name) => [name, merged])));
  // `collect` purges a hidden savepoint, so where its file is read an absent id is as it should be.
  const readsCollected = savepoints.some((merged) => merged.collected);
  return hide.flatMap((listed) => {
    const name = listed.toLowerCase();
    const merged = byName.get(name);
    if (!merged) {
      const wasPurged = readsCollected && ID_PATTERN.test(name);
      return wasPurged ? [] : [finding('unknown-hidden-id', `"hide" lists ${listed}, which no savepoint has.`)];
    }
    const inNote = merged.occurrences.find(
      ({ depth, collected, isPrivate }) => depth === null && !collected && !isPrivate,
    );
    const message = `${merged.id} is hidden by its id, but an edit to its tag would change the id and publish it.`;
    return inNote && merged.id.endsWith(name) ? [finding('note-hidden-by-id', message, inNote.place)] : [];
  });
}
