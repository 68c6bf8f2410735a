import { digest } from '../common/digest.js';
import type { Finding } from '../common/finding.js';
import { groupBy } from '../common/group.js';
import { compareText } from '../common/order.js';
import { byPlaceInSource, withoutOutdatedCopies } from './collected/supersede.js';
import { changedFields, fillIn } from './compare.js';
import type { Filer } from './projects.js';
import { finding } from './rules.js';
import type { Entry, Sighting } from './stages.js';

const DAY = 86_400_000;

/** Makes one entry of all the sightings of an id. Oldest first, ties by id, undated last. */
export function mergeSightings(sightings: Sighting[], filer: Filer): Entry[] {
  const renamed = sightings.map((sighting) => {
    const { project } = sighting.record;
    return project ? { ...sighting, record: { ...sighting.record, project: filer.rename(project) } } : sighting;
  });
  return [...groupBy(renamed, (sighting) => sighting.id).values()]
    .map((copies) => entryOf(copies, filer))
    .sort((a, b) => compareText(a.timestamp, b.timestamp) || compareText(a.id, b.id));
}

function entryOf(copies: Entry['sightings'], filer: Filer): Entry {
  const collected = copies.find((copy) => copy.collected)?.collected ?? null;
  const collectedKey = collected?.tellings[0]?.key;
  const [original = copies[0], ...retellings] = inOrder(withoutOutdatedCopies(copies), collectedKey);
  const { id } = original;
  const sightings: Entry['sightings'] = [original, ...retellings];
  const findings = [...original.findings, ...checkTimestamp(original)];

  let { record } = original;
  const rivals = new Set<Sighting>();
  for (const copy of retellings) {
    const changed = changedFields(record, copy.record);
    // What was collected from the original before its author edited it is outdated, not a rival.
    const isOutdated = copy.collected && !original.collected && original.key === collectedKey;
    if (changed.length === 0) record = fillIn(record, copy.record);
    else if (!isOutdated) {
      rivals.add(copy);
      findings.push(...conflictBetween(original, copy, changed));
    }
  }
  if (retellings[0]) {
    const message = `This savepoint is told ${sightings.length} times.`;
    findings.push(finding('retelling', message, { id, ...retellings[0].place }));
  }

  const kept = sightings.filter((sighting) => sighting.kept);
  const candidates = kept.length > 0 ? kept : sightings;
  const shown = candidates.find(({ available }) => available !== 'none') ?? candidates[0] ?? original;
  const agreeing = sightings.filter((sighting) => !rivals.has(sighting));
  return {
    id,
    record,
    sightings,
    agreeing,
    shown,
    collected,
    findings,
    ...dateOf(original),
    ...filer.file(record.project, agreeing),
  };
}

function inOrder(sightings: Sighting[], collectedKey: string | undefined): Sighting[] {
  if (sightings.length === 1 || sightings.every((sighting) => sighting.collected)) return sightings;
  const ordered = sightings
    .map((sighting) => ({ ...sighting, fields: digest(JSON.stringify(sighting.record)) }))
    .sort(
      (a, b) =>
        compareText(a.time, b.time) ||
        compareText(a.fileDate, b.fileDate) ||
        compareText(a.fields, b.fields) ||
        compareText(a.key, b.key) ||
        byPlaceInSource(a, b),
    );
  // What was collected stands against a different copy from elsewhere, however early that one is.
  const standing = ordered.find((sighting) => sighting.key === collectedKey);
  const isChallenged = standing && ordered[0] && changedFields(standing.record, ordered[0].record).length > 0;
  return isChallenged ? [standing, ...ordered.filter((sighting) => sighting !== standing)] : ordered;
}

function conflictBetween(original: Sighting, copy: Sighting, fields: string[]): Finding[] {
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

function checkTimestamp({ id, record: { timestamp }, time, place }: Sighting): Finding[] {
  if (!timestamp || !time) return [];
  // A date alone is compared with the message's date.
  const distance = Math.abs(Date.parse(timestamp) - Date.parse(time.slice(0, timestamp.length)));
  if (distance <= DAY) return [];
  const message = `The tag is dated ${timestamp.slice(0, 10)}, but its message was written on ${time.slice(0, 10)}.`;
  return [finding('timestamp-mismatch', message, { id, ...place })];
}

function dateOf({ record, time, fileDate }: Sighting): Pick<Entry, 'timestamp' | 'timestampFrom'> {
  if (record.timestamp) return { timestamp: record.timestamp, timestampFrom: 'tag' };
  if (time) return { timestamp: time, timestampFrom: 'message' };
  return { timestamp: fileDate, timestampFrom: fileDate ? 'file-name' : null };
}
