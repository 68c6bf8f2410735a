import { groupBy } from '../common/group.js';
import { type Known, knownAsOf } from './as-of.js';
import type { ProjectRecord } from './record.js';
import { isOpenDrift, lacksContext, lacksTarget } from './status.js';

/** Each kept savepoint is the checkpoint, or in exactly one of the six lists that follow it. Lists are newest first. */
export interface Standing {
  /** The newest savepoint that it knows. */
  currentTo: Known | undefined;
  checkpoint: Known | undefined;
  decisions: Known[];
  provisional: Known[];
  openDrift: Known[];
  possiblyRevised: Known[];
  replaced: Known[];
  alsoRecorded: Known[];
  unknown: {
    withoutContext: Known[];
    withoutTarget: Known[];
    undated: Known[];
    /** How many savepoints are left out because nothing says whether they came before the as-of. */
    unplaced: number;
  };
  /** All that it knows, with the savepoints of other projects that link to this one's. */
  byId: Map<string, Known>;
}

const UNSURE = /\b(?:provisional|tentative|low|weak|uncertain|unsure|draft|speculative|exploratory|experimental)\b/i;

/** Sorts a project's savepoints by what they mean to someone who takes the work up, now or as of a date or an id. */
export function whereItStands(project: ProjectRecord, asOf?: string): Standing {
  const byId = knownAsOf(project.history, asOf);
  const own = latestFirst([...byId.values()].filter((entry) => entry.project === project.name));
  const checkpoint = own.find((entry) => entry.kind === 'checkpoint' && entry.status !== 'superseded');
  const lists = groupBy(own, (entry) => (entry === checkpoint ? 'checkpoint' : listOf(entry)));
  const live = own.filter((entry) => entry.status !== 'superseded');
  const undatedInAll = project.history.filter(
    (entry) => entry.project === project.name && entry.timestamp === null && !entry.abandoned,
  );
  return {
    currentTo: own.find((entry) => entry.id === asOf) ?? own[0],
    checkpoint,
    decisions: lists.get('decisions') ?? [],
    provisional: lists.get('provisional') ?? [],
    openDrift: lists.get('openDrift') ?? [],
    possiblyRevised: lists.get('possiblyRevised') ?? [],
    replaced: lists.get('replaced') ?? [],
    alsoRecorded: lists.get('alsoRecorded') ?? [],
    unknown: {
      withoutContext: live.filter(lacksContext),
      withoutTarget: live.filter(lacksTarget),
      undated: own.filter((entry) => entry.timestamp === null),
      unplaced: undatedInAll.filter((entry) => !byId.has(entry.id)).length,
    },
    byId,
  };
}

/** Unlike `newestFirst`, it reverses the undated too, since a history has put them in order. They still come last. */
function latestFirst(entries: Known[]): Known[] {
  return entries.toReversed().sort((a, b) => Number(a.timestamp === null) - Number(b.timestamp === null));
}

function listOf(entry: Known): keyof Standing {
  if (entry.status === 'superseded') return 'replaced';
  if (entry.status === 'possibly-revised') return 'possiblyRevised';
  if (isOpenDrift(entry)) return 'openDrift';
  if (entry.family !== 'declaration' && entry.family !== 'revision') return 'alsoRecorded';
  return UNSURE.test(entry.confidence ?? '') ? 'provisional' : 'decisions';
}
