import type { Finding } from '../../common/finding.js';
import { UNFILED } from '../../common/wording.js';
import type { MergedSavepoint, Occurrence } from '../internal-types.js';
import { namesAmong } from '../names.js';
import { staysPrivate } from '../projects.js';
import { finding } from '../rules.js';
import type { ArchiveSettings, ContextLevel } from '../settings.js';
import { SUGGESTED } from '../suggested.js';
import { levelsOf, type Retention, retainedCopyOf } from './levels.js';
import { ProjectRules } from './project-rules.js';

/** Why a savepoint is not published. */
export type Reason =
  | 'private'
  | 'hidden'
  | 'private-chat'
  | 'project'
  | 'unserved'
  | 'filter'
  | 'example'
  | NonNullable<Occurrence['absence']>;

/** These are not private. They count as never written, and the text around them may be published. */
const NEVER_WRITTEN: Reason[] = ['example', 'withdrawn', 'excluded'];

/** `keep` lifts these, so the store gets their text in case the log is gone by then. */
const UNTIL_KEPT: Reason[] = ['hidden', 'private-chat'];

export interface Selection {
  /** By id, in the savepoints' order. */
  published: Map<string, { merged: MergedSavepoint; levels: Map<Occurrence, ContextLevel> }>;
  /** For each of the others. */
  reasons: Map<string, Reason>;
  /** Those that take the text around them along. */
  withheld: MergedSavepoint[];
  /** Those that can replace another, or be referred to. */
  written: MergedSavepoint[];
  isWithheld(id: string): boolean;
  /** Whether this withheld savepoint's window also takes text that was collected earlier. */
  removesCollectedText(id: string): boolean;
  /** The trail's own first. */
  projectRules: ProjectRules[];
  findings: Finding[];
}

export function select(savepoints: MergedSavepoint[], settings: ArchiveSettings, retention?: Retention): Selection {
  const occurrences = savepoints.flatMap((merged) => merged.occurrences);
  const projectRules = [settings, ...settings.others].map((rules) => new ProjectRules(rules, occurrences));
  const reasonsFor = withholdingRules(occurrences, settings, projectRules, retention);
  const judged = savepoints.map((merged) => ({
    merged,
    reasons: reasonsFor(merged),
    isStored: merged.occurrences.some((occurrence) => retainedCopyOf(occurrence, retention)),
  }));

  const published: Selection['published'] = new Map();
  const reasons: Selection['reasons'] = new Map();
  const isPublished = settings.view === 'whole' ? wholeView(judged) : publicView;
  for (const one of judged) {
    const { merged } = one;
    const addsNothing =
      one.reasons.some((reason) => !UNTIL_KEPT.includes(reason)) || settings.served?.withoutTalk.includes(merged.id);
    if (isPublished(one))
      published.set(merged.id, { merged, levels: levelsOf(merged, settings, retention, addsNothing) });
    else reasons.set(merged.id, one.reasons[0] as Reason);
  }

  const hasReason = (wanted: Reason[]) => (merged: MergedSavepoint) =>
    wanted.some((one) => one === reasons.get(merged.id));
  const written = savepoints.filter((merged) => !hasReason(NEVER_WRITTEN)(merged));
  const withheld = written.filter((merged) => reasons.has(merged.id) && !hasReason(['unlisted'])(merged));
  const withheldIds = new Set(withheld.map(({ id }) => id));
  return {
    ...{ published, reasons, withheld, written, projectRules },
    isWithheld: (id) => withheldIds.has(id),
    removesCollectedText: (id) => reasons.get(id) !== 'filter',
    findings: savepoints.filter(hasReason(['example'])).map(likelyExample),
  };
}

interface Judged {
  merged: MergedSavepoint;
  reasons: Reason[];
  /** It is in the file that `collect` is writing. */
  isStored: boolean;
}

function publicView({ reasons, isStored }: Judged): boolean {
  return reasons.every((reason) => reason === 'filter' && isStored);
}

/** A withheld neighbour is stored too, or its window would be published once its log was gone. */
function wholeView(judged: Judged[]): (one: Judged) => boolean {
  const isWanted = ({ reasons, isStored }: Judged) =>
    isStored || reasons.every((reason) => UNTIL_KEPT.includes(reason));
  const conversations = new Set(
    judged.filter(isWanted).flatMap(({ merged }) => merged.occurrences.map((one) => one.conversation)),
  );
  const isNeighbour = ({ merged, reasons: [reason] }: Judged) =>
    [...UNTIL_KEPT, 'project'].some((one) => one === reason) &&
    merged.occurrences.some((one) => conversations.has(one.conversation));
  return (one) => isWanted(one) || isNeighbour(one);
}

/** Gives all the reasons that hold for a savepoint, the one that decides first. */
function withholdingRules(
  occurrences: Occurrence[],
  settings: ArchiveSettings,
  projectRules: ProjectRules[],
  retention?: Retention,
) {
  const isOwner = settings.view === 'owner';
  const binding = projectRules.slice(isOwner ? 1 : 0);
  const served = settings.served && new Set(settings.served.ids);
  const names = namesAmong(occurrences);
  const kept = new Set(settings.keep.flatMap((name) => names.certain(name)).map(({ id }) => id));
  // A suggestion is tried as if it were kept, and must not be drawn from a private chat that way.
  const isReleased = ({ id, record }: MergedSavepoint) => kept.has(id) && !(SUGGESTED in record.extra);
  const corrected = new Set(
    occurrences.flatMap(({ id, correctedFrom = [] }) => correctedFrom.filter((name) => name !== id)),
  );
  const hidden = new Set(
    binding
      .flatMap(({ rules }) =>
        rules.hide.flatMap((name) => {
          const keptThere = new Set(rules.keep);
          // In doubt, every savepoint that a short id fits is withheld. A correction is not, once its owner has kept it.
          return names
            .all(name)
            .filter(({ id, copies }) => !(copies[0]?.correctedFrom?.includes(name) && keptThere.has(id)));
        }),
      )
      .map(({ id }) => id),
  );

  // A release showed two such records as one, so a hide of their shared id may be meant for either.
  for (const { id, namesakeOf } of occurrences) {
    const isHiddenBy = ({ rules: { hide, keep } }: ProjectRules) =>
      hide.some((name) => namesakeOf?.includes(name)) && !keep.includes(id);
    if (namesakeOf && binding.some(isHiddenBy)) hidden.add(id);
  }

  return (merged: MergedSavepoint): Reason[] => {
    const { id, occurrences: copies } = merged;
    const absence = copies.every((copy) => copy.absence) ? copies[0].absence : undefined;
    const isLifted =
      absence === 'flag'
        ? retention?.liftsFlags
        : isOwner && (absence === 'unkept' || (absence === 'withdrawn' && !corrected.has(id)));
    // Each is asked, so that each knows which of its rules have matched.
    const isExcluded = binding.map((rules) => rules.withholds(merged)).includes(true);
    const reasons = [
      absence !== 'unkept' && absence !== 'flag' && !isLifted && absence,
      copies.some(({ isPrivate }) => isPrivate) && 'private',
      hidden.has(id) && 'hidden',
      (absence === 'unkept' || absence === 'flag') && !isLifted && absence,
      isExcluded && 'project',
      !isOwner && copies.some((copy) => staysPrivate(copy, settings)) && !isReleased(merged) && 'private-chat',
      served?.has(id) === false && !isLikelyExample(merged) && 'unserved',
      !isOwner &&
        !(isOfAskedProject(merged.project, settings, projectRules) && isWithinDates(merged.timestamp, settings)) &&
        'filter',
      !isOwner && isLikelyExample(merged) && !kept.has(id) && 'example',
    ] as const;
    return reasons.filter((reason) => reason !== false && reason !== undefined);
  };
}

export function isOfAskedProject(
  project: string | null,
  { onlyProjects }: ArchiveSettings,
  [own]: ProjectRules[],
): boolean {
  return onlyProjects.length === 0 || onlyProjects.some((name) => own?.isSame(name, project ?? UNFILED));
}

export function isWithinDates(timestamp: string | null, { since, until }: ArchiveSettings): boolean {
  if (since && !(timestamp && timestamp >= since.slice(0, timestamp.length))) return false;
  return !until || Boolean(timestamp && timestamp.slice(0, until.length) <= until);
}

/** One copy outside a place for examples makes a savepoint real, and so does having been collected. */
function isLikelyExample({ occurrences, collected }: MergedSavepoint): boolean {
  return !collected && occurrences.every(({ exampleSign }) => exampleSign);
}

function likelyExample({ id, occurrences: [{ exampleSign, place }] }: MergedSavepoint): Finding {
  return finding('likely-example', `This tag is held as a likely example, because ${exampleSign}.`, { id, ...place });
}
