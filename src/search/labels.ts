// What a page says of a savepoint in the site's own words, such as "Builds on" or its day. As ordinary words these would
// match half of an archive, so each is found only by a query that says it and nothing else.
import { MONTH_NAMES } from '../../plugins/remark-savepoint/syntax.js';
import { addTo } from '../common/group.js';
import { tokensOf } from '../common/words/tokens.js';
import { BACKLINK_LABELS, LINK_LABELS, STATUS_LABELS, statusReason } from '../trail/labels.js';
import type { Savepoint } from '../trail/types.js';
import type { Index } from './types.js';

const WRITTEN_DAY = /^(\d\d?) ([a-z]{3,9}) (\d{4})\b/;

/** Savepoint numbers, by label. */
export function numbersByLabel(savepoints: Savepoint[]): Map<string, number[]> {
  const numbers = new Map<string, number[]>();
  for (const [number, savepoint] of savepoints.entries()) {
    for (const label of new Set(labelsOf(savepoint))) if (label) addTo(numbers, label.toLowerCase(), number);
  }
  return numbers;
}

/** The numbers of the savepoints that have this text as a label. */
export async function findLabelled(text: string, index: Index): Promise<number[]> {
  const key = keyOf(text);
  const day = dayOf(key);
  if (day) return (await index.cards(false)).flatMap((card, number) => (card.day === day ? number : []));
  const labels = index.labels.filter((label) => keyOf(label) === key);
  return (await Promise.all(labels.map(index.labelled))).flat();
}

function labelsOf(savepoint: Savepoint): (string | false | null | undefined)[] {
  const { status, links, backlinks, timestamp, timestampFrom, projectFrom, protocolVersion, sources } = savepoint;
  const inferred = [
    timestampFrom && timestampFrom !== 'tag' && 'Date inferred',
    projectFrom && projectFrom !== 'tag' && 'Project inferred',
    savepoint.headlineIsInferred && 'Headline inferred',
  ].filter(Boolean);
  const isGuessed = [...links, ...backlinks].some(({ basis }) => basis === 'inferred');
  return [
    status === 'standing' && status,
    STATUS_LABELS[status],
    statusReason(savepoint),
    ...links.map(({ type, basis }) => LINK_LABELS[type][basis]),
    ...backlinks.map(({ type, basis }) => BACKLINK_LABELS[type][basis]),
    ...inferred,
    (inferred.length > 0 || isGuessed) && 'Inferred',
    timestamp === null && 'Undated',
    savepoint.edited.length > 0 && 'Edited',
    sources.filter(({ isCall }) => !isCall).length > 1 && 'Retold',
    protocolVersion && `Protocol ${protocolVersion}`,
    ...sources.map(({ format }) => `Source ${format}`),
  ];
}

function keyOf(text: string): string {
  return tokensOf(text)
    .map(({ word }) => word)
    .join(' ');
}

/** From "9 oct 2026", "9 october 2026 21 14 utc" or "2026 10 09". */
function dayOf(key: string): string | undefined {
  if (/^\d{4} \d\d \d\d$/.test(key)) return key.replaceAll(' ', '-');
  const [written = '', day = '', name = '', year] = WRITTEN_DAY.exec(key) ?? [];
  const month = MONTH_NAMES.findIndex((month) => month.toLowerCase().startsWith(name)) + 1;
  if (!year || !month || !/^(?: \d\d \d\d(?: [a-z ]+)?| inferred)?$/.test(key.slice(written.length))) return undefined;
  return `${year}-${String(month).padStart(2, '0')}-${day.padStart(2, '0')}`;
}
