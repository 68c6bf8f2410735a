import type { SavepointRecord } from '../../../plugins/remark-savepoint/record.js';
import { isInferred, labelOf, readTimestamp } from '../../../plugins/remark-savepoint/syntax.js';
import type { Finding } from '../../common/finding.js';
import type { Occurrence } from '../internal-types.js';
import { namesAmong } from '../names.js';
import { EDITABLE_FIELDS, type Edit, type EditableField } from '../types.js';

/** The findings that an edit of a field settles. */
const SETTLED: Partial<Record<EditableField, string[]>> = {
  headline: ['missing-headline'],
  timestamp: ['unreadable-timestamp', 'ambiguous-timestamp', 'loose-timestamp'],
};

/** Overrides every copy of an edited savepoint, so that none can fill the old value in again or conflict over it. */
export function applyEdits(occurrences: Occurrence[], edits: [name: string, Edit][]): Occurrence[] {
  if (edits.length === 0) return occurrences;
  const names = namesAmong(occurrences);
  const byId = new Map<string, Edit>();
  for (const [name, edit] of edits) {
    for (const { id } of names.certain(name)) {
      // An edit under the present id wins over one under another name.
      byId.set(id, name === id ? { ...byId.get(id), ...edit } : { ...edit, ...byId.get(id) });
    }
  }
  return occurrences.map((occurrence) => edited(occurrence, byId.get(occurrence.id)));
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
