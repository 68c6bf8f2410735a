import type { SavepointRecord } from '../../../plugins/remark-savepoint/record.js';
import { isInferred, labelOf, readTimestamp, UNTITLED } from '../../../plugins/remark-savepoint/syntax.js';
import type { Finding } from '../../common/finding.js';
import type { Occurrence } from '../internal-types.js';
import { markOfField, textOfField, withFieldOf } from '../merge/copy-fields.js';
import { namesAmong } from '../names.js';
import { EDITABLE_FIELDS, type Edit, type EditableField, type Rules } from '../settings.js';
import { CONTEXT_WORDED_BY } from '../suggested.js';

/** The findings that an edit of a field settles. */
const SETTLED: Partial<Record<EditableField, string[]>> = {
  headline: ['missing-headline'],
  timestamp: ['unreadable-timestamp', 'ambiguous-timestamp', 'loose-timestamp'],
};

/** Overrides every copy of an edited savepoint, so that none can fill the old value in again or conflict over it. */
export function applyEdits(occurrences: Occurrence[], binding: Rules[]): Occurrence[] {
  const edits = binding.toReversed().flatMap((rules) => Object.entries(rules.edits));
  if (edits.length === 0) return occurrences;
  const names = namesAmong(occurrences);
  const byId = new Map<string, Edit>();
  for (const [name, edit] of edits) {
    for (const { id } of names.certain(name)) {
      // An edit under the present id wins over one under another name.
      byId.set(id, name === id ? { ...byId.get(id), ...edit } : { ...edit, ...byId.get(id) });
    }
  }
  return occurrences.map((occurrence) => {
    const edit = byId.get(occurrence.id);
    return edit ? edited(withChosenValues(occurrence, edit, names.best(occurrence.id)[0]?.copies), edit) : occurrence;
  });
}

/** A choice lapses when no copy has its value any more, and a conflict that remains is then reported again. */
function withChosenValues(occurrence: Occurrence, { copies: marks = {} }: Edit, copies: Occurrence[] = []): Occurrence {
  const record = Object.entries(marks).reduce((settled, [field, mark]) => {
    const chosen = copies.find(({ record }) => textOfField(record, field) && markOfField(record, field) === mark);
    return chosen ? withFieldOf(chosen.record, field, settled) : settled;
  }, occurrence.record);
  // A tag with no headline has its context for one.
  const isLabelled = occurrence.record.headlineIsDerived && !isInferred(occurrence.record);
  return { ...occurrence, record: isLabelled ? { ...record, headline: labelOf(record) || UNTITLED } : record };
}

function edited(occurrence: Occurrence, edit: Edit): Occurrence {
  // A model's context is credited to it. A record shows a context beside its text only as an edit.
  const isByModel = edit.contextBy && occurrence.format !== 'adr';
  const fields = EDITABLE_FIELDS.filter(
    (field) => edit[field] === null || edit[field]?.length || occurrence.edited.includes(field),
  ).filter((field) => !(isByModel && field === 'context'));
  const record = editedRecord(occurrence.record, edit);
  const settled = fields.flatMap((field) => SETTLED[field] ?? []);
  const findings = occurrence.findings.filter(({ rule }) => !settled.includes(rule));
  return {
    ...occurrence,
    record,
    edited: fields,
    unedited: occurrence.record,
    findings: withoutFilledFields(findings, isByModel ? [...fields, 'context'] : fields),
  };
}

function editedRecord(written: SavepointRecord, edit: Edit): SavepointRecord {
  const record = { ...written };
  for (const field of ['context', 'project', 'function'] as const) record[field] = edit[field] || written[field];
  const keywords = [edit.keywords ?? []].flat().flatMap((list) => list.split(',').map((keyword) => keyword.trim()));
  if (keywords.some(Boolean)) record.keywords = [...new Set(keywords.filter(Boolean))];
  if (edit.keywords === null) record.keywords = [];
  if (edit.context === null) record.context = null;
  if (edit.context || edit.context === null) {
    const { [CONTEXT_WORDED_BY]: _, ...extra } = written.extra;
    record.extra = edit.context && edit.contextBy ? { ...extra, [CONTEXT_WORDED_BY]: 'a model' } : extra;
  }
  const time = readTimestamp(edit.timestamp ?? '');
  if (time) Object.assign(record, { timestamp: time.timestamp, timestampIsZoneless: time.zoneless });

  if (edit.headline) Object.assign(record, { headline: edit.headline.replace(/\s+/g, ' '), headlineIsDerived: false });
  else if (written.headlineIsDerived && !isInferred(written)) record.headline = labelOf(record) || UNTITLED;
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
