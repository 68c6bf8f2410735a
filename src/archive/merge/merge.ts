import { digest } from '../../common/digest.js';
import type { Finding } from '../../common/finding.js';
import { groupBy } from '../../common/group.js';
import { compareText } from '../../common/order.js';
import type { MergedSavepoint, Occurrence } from '../internal-types.js';
import type { ProjectAssigner } from '../projects.js';
import { finding } from '../rules.js';
import { byPlaceInSource, withoutOutdatedCopies } from './collected-copies.js';
import { changedFields, fillIn } from './compare.js';

const DAY = 86_400_000;

/** Makes one savepoint of all the occurrences of an id. Oldest first, ties by id, undated last. */
export function mergeOccurrences(occurrences: Occurrence[], assigner: ProjectAssigner): MergedSavepoint[] {
  const renamed = occurrences.map((occurrence) => {
    const { project } = occurrence.record;
    return project
      ? { ...occurrence, record: { ...occurrence.record, project: assigner.rename(project) } }
      : occurrence;
  });
  return [...groupBy(renamed, (occurrence) => occurrence.id).values()]
    .map((copies) => mergeCopies(copies, assigner))
    .sort((a, b) => compareText(a.timestamp, b.timestamp) || compareText(a.id, b.id));
}

function mergeCopies(copies: MergedSavepoint['occurrences'], assigner: ProjectAssigner): MergedSavepoint {
  const collected = copies.find((copy) => copy.collected)?.collected ?? null;
  const collectedKey = collected?.tellings[0]?.key;
  const [original = copies[0], ...repeats] = inOrder(withoutOutdatedCopies(copies), collectedKey);
  const { id } = original;
  const occurrences: MergedSavepoint['occurrences'] = [original, ...repeats];
  const findings = [...original.findings, ...checkTimestamp(original)];

  let { record } = original;
  const rivals = new Set<Occurrence>();
  for (const copy of repeats) {
    const changed = changedFields(record, copy.record);
    // What was collected from the original before its author edited it is outdated, not a rival.
    const isOutdated = copy.collected && !original.collected && original.key === collectedKey;
    if (changed.length === 0) record = fillIn(record, copy.record);
    else if (!isOutdated) {
      rivals.add(copy);
      findings.push(...conflictBetween(original, copy, changed));
    }
  }
  const [, retold, ...more] = occurrences.filter(({ isCall }) => !isCall);
  if (retold)
    findings.push(finding('retelling', `This savepoint is told ${more.length + 2} times.`, { id, ...retold.place }));

  const kept = occurrences.filter((occurrence) => occurrence.kept);
  const candidates = kept.length > 0 ? kept : occurrences;
  const shown = candidates.find(({ available }) => available !== 'none') ?? candidates[0] ?? original;
  const agreeing = occurrences.filter((occurrence) => !rivals.has(occurrence));
  return {
    id,
    formerIds: [...new Set(copies.flatMap((copy) => copy.formerIds))].sort(),
    correctedFrom: original.correctedFrom ?? [],
    record,
    occurrences,
    agreeing,
    shown,
    collected,
    findings,
    ...dateOf(original),
    ...assigner.assign(record.project, agreeing),
  };
}

function inOrder(occurrences: Occurrence[], collectedKey: string | undefined): Occurrence[] {
  if (occurrences.length === 1 || occurrences.every((occurrence) => occurrence.collected)) return occurrences;
  const ordered = occurrences
    .map((occurrence) => ({ ...occurrence, fields: digest(JSON.stringify(occurrence.record)) }))
    .sort(
      (a, b) =>
        Number(b.isCall ?? false) - Number(a.isCall ?? false) ||
        compareText(a.time, b.time) ||
        compareText(a.fileDate, b.fileDate) ||
        compareText(a.fields, b.fields) ||
        compareText(a.key, b.key) ||
        byPlaceInSource(a, b),
    );
  // What was collected stands against a different copy from elsewhere, however early that one is.
  const standing = ordered.find((occurrence) => occurrence.key === collectedKey);
  const isChallenged = standing && ordered[0] && changedFields(standing.record, ordered[0].record).length > 0;
  return isChallenged ? [standing, ...ordered.filter((occurrence) => occurrence !== standing)] : ordered;
}

function conflictBetween(original: Occurrence, copy: Occurrence, fields: string[]): Finding[] {
  const { id } = original;
  const changed = fields.join(', ');
  return [
    finding('conflict', `This is the original of ${id}, and it stands. A copy changes: ${changed}.`, {
      id,
      ...original.place,
    }),
    finding('conflict', `This copy of ${id} differs from the original, which stands, in: ${changed}.`, {
      id,
      ...copy.place,
    }),
  ];
}

function checkTimestamp({ id, record: { timestamp }, edited, time, place, isCall }: Occurrence): Finding[] {
  if (isCall || !timestamp || !time || edited.includes('timestamp')) return [];
  // A date alone is compared with the message's date.
  const distance = Math.abs(Date.parse(timestamp) - Date.parse(time.slice(0, timestamp.length)));
  if (distance <= DAY) return [];
  const message = `The tag is dated ${timestamp.slice(0, 10)}, but its message was written on ${time.slice(0, 10)}.`;
  return [finding('timestamp-mismatch', message, { id, ...place })];
}

function dateOf({ record, format, time, fileDate }: Occurrence): Pick<MergedSavepoint, 'timestamp' | 'timestampFrom'> {
  if (record.timestamp) return { timestamp: record.timestamp, timestampFrom: 'tag' };
  if (time) return { timestamp: time, timestampFrom: format === 'adr' ? 'first-commit' : 'message' };
  return { timestamp: fileDate, timestampFrom: fileDate ? 'file-name' : null };
}
