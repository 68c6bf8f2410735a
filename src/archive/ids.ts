import type { SavepointRecord } from '../../plugins/remark-savepoint/record.js';
import { normalizeForId } from '../../plugins/remark-savepoint/syntax.js';
import { digest } from '../common/digest.js';
import type { Tag } from '../tags/read-tags.js';

export const ID_PATTERN = /^(\d{4}-\d\d-\d\d|undated)-[0-9a-f]{10}$/;

/** A tag whose words were masked or edited in its own file keeps its id in this field. */
export const FIXED_ID = 'savepoint_id';

/** People link to ids, so nothing here may ever change. docs/reference/savepoints.md states the rule. */
export function savepointId(record: SavepointRecord, sourceProject: string | null): string {
  if (record.kind === 'checkpoint') return `undated-${hash(null, record.headline, record.project ?? sourceProject)}`;

  const headline = record.headlineIsDerived ? null : record.headline;
  const isDistinctive = record.timestamp !== null && headline !== null;
  const more = isDistinctive ? [] : [record.project, record.category, record.function, record.body];
  return `${record.timestamp?.slice(0, 10) ?? 'undated'}-${hash(record.timestamp, headline, ...more)}`;
}

function hash(...values: (string | null)[]): string {
  return digest(...values.map((value) => normalizeForId(value ?? '')));
}

/** A tag's id comes from its headline as written, not as shown. */
export function tagId({ record, writtenHeadline }: Tag, project: string | null): string {
  const fixed = record.extra[FIXED_ID] ?? '';
  return ID_PATTERN.test(fixed) ? fixed : savepointId({ ...record, headline: writtenHeadline }, project);
}
