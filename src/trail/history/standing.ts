import { groupBy } from '../../common/group.js';
import { hasLink, isOpenDrift, lacksContext, lacksTarget } from '../status.js';
import { knownAsOf, type SavepointAsOf } from './as-of.js';
import type { ProjectRecord } from './record.js';

/** Each kept savepoint is the checkpoint, or in exactly one of the six lists that follow it. Lists are newest first. */
export interface Standing {
  /** The newest savepoint up to the chosen time. */
  currentTo: SavepointAsOf | undefined;
  checkpoint: SavepointAsOf | undefined;
  decisions: SavepointAsOf[];
  provisional: SavepointAsOf[];
  openDrift: SavepointAsOf[];
  possiblyRevised: SavepointAsOf[];
  replaced: SavepointAsOf[];
  alsoRecorded: SavepointAsOf[];
  unknown: {
    withoutContext: SavepointAsOf[];
    withoutTarget: SavepointAsOf[];
    undated: SavepointAsOf[];
    /** How many savepoints are left out because nothing says whether they came before the chosen time. */
    unplaced: number;
  };
  /** Every savepoint up to the chosen time, with the savepoints of other projects that link to this one's. */
  byId: Map<string, SavepointAsOf>;
}

const UNSURE = /\b(?:provisional|tentative|low|weak|uncertain|unsure|draft|speculative|exploratory|experimental)\b/i;

/** Sorts a project's savepoints by what they mean to someone who takes the work up, now or as of a date or an id. */
export function whereItStands(project: ProjectRecord, asOf?: string): Standing {
  const byId = knownAsOf(project.history, asOf);
  const own = latestFirst([...byId.values()].filter((savepoint) => savepoint.project === project.name));
  const checkpoint = own.find((savepoint) => savepoint.kind === 'checkpoint' && savepoint.status !== 'superseded');
  const lists = groupBy(own, (savepoint) => (savepoint === checkpoint ? 'checkpoint' : listOf(savepoint)));
  const live = own.filter((savepoint) => savepoint.status !== 'superseded');
  const undatedInAll = project.history.filter(
    (savepoint) => savepoint.project === project.name && savepoint.timestamp === null && !savepoint.abandoned,
  );
  return {
    currentTo: own.find((savepoint) => savepoint.id === asOf) ?? own[0],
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
      undated: own.filter((savepoint) => savepoint.timestamp === null),
      unplaced: undatedInAll.filter((savepoint) => !byId.has(savepoint.id)).length,
    },
    byId,
  };
}

/** Those that nothing places in time come last. */
function latestFirst(savepoints: SavepointAsOf[]): SavepointAsOf[] {
  return savepoints.toReversed().sort((a, b) => Number(a.orderedAt === null) - Number(b.orderedAt === null));
}

function listOf(savepoint: SavepointAsOf): keyof Standing {
  if (savepoint.status === 'superseded' || savepoint.status === 'deprecated') return 'replaced';
  if (savepoint.status === 'possibly-revised') return 'possiblyRevised';
  if (isOpenDrift(savepoint) && !hasLink(savepoint, 'revises')) return 'openDrift';
  // What replaced a decision is one, whatever its author called it.
  const isDecision =
    ['declaration', 'revision'].includes(savepoint.family) ||
    (savepoint.kind === 'savepoint' && hasLink(savepoint, 'revises'));
  if (!isDecision) return 'alsoRecorded';
  return UNSURE.test(savepoint.confidence ?? '') ? 'provisional' : 'decisions';
}
