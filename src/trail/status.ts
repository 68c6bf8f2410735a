import type { Backlink, Link, Savepoint, Status } from './types.js';

type Linked = Pick<Savepoint, 'backlinks'>;

export function statusOf(savepoint: Linked & Pick<Savepoint, 'abandoned' | 'recordStatus'>): Status {
  const { abandoned, recordStatus } = savepoint;
  if (abandoned) return recordStatus ?? 'abandoned';
  const successor = successorOf(savepoint);
  if (successor?.basis === 'stated') return 'superseded';
  return recordStatus ?? (successor ? 'possibly-revised' : 'standing');
}

export function isStatedRevision({ type, basis }: Pick<Backlink, 'type' | 'basis'>): boolean {
  return type === 'revises' && basis === 'stated';
}

/** What replaced a savepoint: a stated revision before an inferred one, a published one first, then the latest. */
export function successorOf({ backlinks }: Linked): Backlink | undefined {
  const revisions = backlinks.filter((link) => link.type === 'revises');
  const stated = revisions.filter((link) => link.basis === 'stated');
  return stated.findLast((link) => link.from !== null) ?? stated.at(-1) ?? revisions.at(-1);
}

/** As `successorOf`, but every published one, where a decision was split in several. Oldest first. */
export function successorsOf(savepoint: Linked): Backlink[] {
  const main = successorOf(savepoint);
  const all = savepoint.backlinks.filter(
    ({ type, basis, from }) => type === 'revises' && basis === main?.basis && from !== null,
  );
  return all.length > 0 || !main ? all : [main];
}

/** A revision that is only inferred leaves it standing. */
export function stillStands({ status }: Pick<Savepoint, 'status'>): boolean {
  return status === 'standing' || status === 'possibly-revised';
}

/** A drift that nothing has answered or replaced. */
export function isOpenDrift(savepoint: Linked & Pick<Savepoint, 'family' | 'status'>): boolean {
  if (savepoint.family !== 'drift' || savepoint.status !== 'standing') return false;
  return !isAnswered(savepoint);
}

export function isAnswered({ backlinks }: Linked): boolean {
  return backlinks.some(({ type }) => type === 'answers');
}

export function hasLink({ links }: Pick<Savepoint, 'links'>, type: Link['type']): boolean {
  return links.some((link) => link.type === type);
}

/** Such a savepoint names a moment, but nobody could resume from it. A checkpoint's lines, and a record's text, are its context. */
export function lacksContext({ kind, context, number }: Pick<Savepoint, 'kind' | 'context' | 'number'>): boolean {
  return kind === 'savepoint' && context === null && typeof number !== 'number';
}

/** A revision with no link to what it revised. */
export function lacksTarget(savepoint: Pick<Savepoint, 'family' | 'links' | 'abandoned'>): boolean {
  if (savepoint.family !== 'revision' || savepoint.abandoned) return false;
  return !hasLink(savepoint, 'revises') && !hasLink(savepoint, 'answers');
}
