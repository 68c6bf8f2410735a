import type { SavepointRecord } from '../../plugins/remark-savepoint/record.js';
import { normalizeForId } from '../../plugins/remark-savepoint/syntax.js';
import { digest } from '../common/digest.js';
import type { Tag } from '../tags/read-tags.js';

export const ID_PATTERN = /^(\d{4}-\d\d-\d\d|undated)-[0-9a-f]{10}$/;

/** People link to ids, so nothing here may ever change. docs/reference/savepoints.md states the rule. */
export function savepointId(record: SavepointRecord, sourceProject: string | null): string {
  if (record.kind === 'checkpoint') return `undated-${hash(null, record.headline, record.project ?? sourceProject)}`;

  const headline = record.headlineIsDerived ? null : record.headline;
  const isDistinctive = record.timestamp !== null && headline !== null;
  const more = isDistinctive ? [] : [record.project, record.category, record.function, record.body];
  return `${record.timestamp?.slice(0, 10) ?? 'undated'}-${hash(record.timestamp, headline, ...more)}`;
}

/** What the configuration may call a savepoint: its id, a former one, the digest that ends either, or an `id:` name. */
export function namesOf(copies: { id: string; formerIds: string[]; record: SavepointRecord }[]): string[] {
  const names = copies.flatMap(({ id, formerIds, record }) => [
    ...[id, ...formerIds].flatMap((known) => [known, known.slice(-10)]),
    ...(record.name ? [record.name.toLowerCase()] : []),
  ]);
  return [...new Set(names)];
}

function hash(...values: (string | null)[]): string {
  return digest(...values.map((value) => normalizeForId(value ?? '')));
}

/** A tag's id comes from its headline as written, not as shown. */
export function tagId({ record, writtenHeadline }: Tag, project: string | null): string {
  return savepointId({ ...record, headline: writtenHeadline }, project);
}
