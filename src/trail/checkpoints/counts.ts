import { groupBy } from '../../common/group.js';
import { NUMBER_WORDS } from '../../common/words/lists.js';
import { stemOf, tokensOf } from '../../common/words/tokens.js';
import { type CheckpointLine, saysNone, saysUnknown } from './facets.js';

export interface Count {
  label: string;
  /** Null when the line gives no number, which is not the same as zero. */
  stated: number | null;
  /** How many distinct incident identities are listed for it. */
  listed: number;
}

const COUNT_LABEL = /\b(?:count|tally|number of)\b/i;
const LIST_LABEL = /\b(?:incidents?|counted)\b/i;
const LABEL_FILLER = /^(?:count|counted|tally|number|of|total|incidents?|identities|ids?)$/;

/** Pairs each count in a checkpoint, such as `Delivery count: 2`, with its list, `Counted delivery incidents: …`. */
export function countsOf(lines: CheckpointLine[]): Count[] {
  const counts = lines.filter(isCount);
  const lists = lines.filter((line) => LIST_LABEL.test(line.label) && !isCount(line));
  const listed = new Map([...groupBy(lists, topicOf)].map(([topic, same]) => [topic, distinctIn(same)]));
  const listedInAll = distinctIn(lists);
  // A list that names no topic can only be matched when there is one count.
  const unlabelled = counts.length === 1 ? listed.get('') : undefined;
  return counts.map((line) => {
    const topic = topicOf(line);
    return {
      label: line.label,
      stated: numberIn(line.value),
      listed: topic === '' ? listedInAll : (listed.get(topic) ?? unlabelled ?? 0),
    };
  });
}

export function isUnproven({ stated, listed }: Count): boolean {
  return stated !== null && stated !== listed;
}

function isCount({ label, value }: CheckpointLine): boolean {
  return COUNT_LABEL.test(label) || (LIST_LABEL.test(label) && /^\d+\.?$/.test(value));
}

function topicOf({ label }: CheckpointLine): string {
  return tokensOf(label)
    .map(({ word }) => word)
    .filter((word) => !LABEL_FILLER.test(word))
    .map(stemOf)
    .join(' ');
}

function numberIn(value: string): number | null {
  if (/^none\b/i.test(value)) return 0;
  const digits = /^\d+(?:,\d{3})*/.exec(value)?.[0];
  if (digits) return Number(digits.replaceAll(',', ''));
  return NUMBER_WORDS.get(/^[a-z-]+/.exec(value.toLowerCase())?.[0] ?? '') ?? null;
}

function distinctIn(lists: CheckpointLine[]): number {
  return new Set(lists.flatMap(({ value }) => identitiesIn(value))).size;
}

/** Remarks in brackets, and any sentence after the first, are not part of the list. */
function identitiesIn(value: string): string[] {
  if (saysNone(value) || saysUnknown(value)) return [];
  const [list = ''] = value.replace(/\([^()]*\)/g, '').split(/\.(?:\s|$)/);
  return list
    .toLowerCase()
    .split(/[,;、，]|\sand\s/)
    .map((identity) => identity.trim())
    .filter((identity) => identity !== '');
}
