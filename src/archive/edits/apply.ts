import type { SavepointRecord } from '../../../plugins/remark-savepoint/record.js';
import { isInferred, labelOf, readTimestamp } from '../../../plugins/remark-savepoint/syntax.js';
import type { Finding } from '../../common/finding.js';
import { groupBy } from '../../common/group.js';
import { namesOf } from '../ids.js';
import type { Occurrence } from '../internal-types.js';
import { finding } from '../rules.js';
import { EDITABLE_FIELDS, type Edit, type EditableField } from '../types.js';

/** The findings that an edit of a field settles. */
const SETTLED: Partial<Record<EditableField, string[]>> = {
  headline: ['missing-headline'],
  timestamp: ['unreadable-timestamp', 'ambiguous-timestamp', 'loose-timestamp'],
};

/** Overrides every copy of an edited savepoint, so that none can fill the old value in again or conflict over it. */
export function applyEdits(occurrences: Occurrence[], edits: Record<string, Edit>) {
  const unused = new Map(Object.entries(edits).map(([name, edit]) => [name.toLowerCase(), { name, edit }]));
  const byId = new Map<string, Edit>();
  for (const [id, copies] of unused.size > 0 ? groupBy(occurrences, (copy) => copy.id) : []) {
    for (const name of namesOf(copies).toReversed()) {
      const { edit } = unused.get(name) ?? {};
      if (unused.delete(name)) byId.set(id, { ...byId.get(id), ...edit });
    }
  }
  // `collect` purges a hidden savepoint, and its edit may stay behind.
  const findings: Finding[] = occurrences.some(({ collected }) => collected)
    ? []
    : [...unused.values()].map(({ name }) =>
        finding('unknown-edited-id', `"edits" has ${name}, which no savepoint has.`),
      );
  return { occurrences: occurrences.map((occurrence) => edited(occurrence, byId.get(occurrence.id))), findings };
}

function edited(occurrence: Occurrence, edit: Edit | undefined): Occurrence {
  if (!edit) return occurrence;
  const fields = EDITABLE_FIELDS.filter((field) => edit[field]?.length || occurrence.edited.includes(field));
  const record = editedRecord(occurrence.record, edit);
  const settled = fields.flatMap((field) => SETTLED[field] ?? []);
  const findings = occurrence.findings.filter(({ rule }) => !settled.includes(rule));
  return {
    ...occurrence,
    record,
    edited: fields,
    unedited: occurrence.record,
    findings: withoutFilledFields(findings, fields),
  };
}

function editedRecord(written: SavepointRecord, edit: Edit): SavepointRecord {
  const record = { ...written };
  for (const field of ['context', 'project', 'function'] as const) record[field] = edit[field] || written[field];
  const keywords = [edit.keywords ?? []].flat().flatMap((list) => list.split(',').map((keyword) => keyword.trim()));
  if (keywords.some(Boolean)) record.keywords = [...new Set(keywords.filter(Boolean))];
  const time = readTimestamp(edit.timestamp ?? '');
  if (time) Object.assign(record, { timestamp: time.timestamp, timestampIsZoneless: time.zoneless });

  if (edit.headline) Object.assign(record, { headline: edit.headline.replace(/\s+/g, ' '), headlineIsDerived: false });
  else if (written.headlineIsDerived && !isInferred(written)) record.headline = labelOf(record) || written.headline;
  // A checkpoint has its project and its time a second time, among its lines.
  record.lines = written.lines.map(({ label, value }) => {
    const field = label.toLowerCase();
    return { label, value: ((field === 'project' || field === 'timestamp') && edit[field]) || value };
  });
  return record;
}

/** Drops a `missing-field` finding once all the fields that it names are filled, or needed no more. */
export function withoutFilledFields(findings: Finding[], filled: string[]): Finding[] {
  return findings.filter(
    ({ rule, message }) =>
      rule !== 'missing-field' ||
      [...message.matchAll(/\bno (\w+)/g)].some(([, field = '']) => !filled.includes(field)),
  );
}
