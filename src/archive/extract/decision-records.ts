// A decision record is one savepoint, though it has no tag.
import { dirname } from 'node:path';
import type { SavepointRecord } from '../../../plugins/remark-savepoint/record.js';
import { blankRecord } from '../../../plugins/remark-savepoint/syntax.js';
import { nameOf } from '../../chats/origin.js';
import { isInPrivateFolder } from '../../chats/private.js';
import type { Conversation, Message } from '../../chats/types.js';
import { digest } from '../../common/digest.js';
import type { Finding } from '../../common/finding.js';
import { groupBy } from '../../common/group.js';
import { memoize } from '../../common/memoize.js';
import { looseName } from '../../common/nearest.js';
import { recordNameOf, recordPathOf } from '../../files/record-names.js';
import { sourceFinding } from '../../files/rules.js';
import { findingsAboutOthers, settleRecords } from '../../formats/decision-record/folders.js';
import { meaningOf } from '../../formats/decision-record/status.js';
import type { DecisionRecord, RecordLink } from '../../formats/types.js';
import { savepointId } from '../ids.js';
import type { Extracted, Occurrence } from '../internal-types.js';
import { finding } from '../rules.js';
import type { ArchiveSettings, TrailSources } from '../settings.js';
import type { RecordStatus } from '../types.js';
import { dateInFileName } from './file-date.js';
import { separateNamesakes } from './namesakes.js';
import { fileKey, foldersOf, sourceUrlOf } from './paths.js';
import { type LinkedRecord, linksAmong } from './record-links.js';
import { homeOf, type RecordHome } from './record-projects.js';

/** A record as it was read, with the id of its savepoint. */
interface Filed extends LinkedRecord, RecordHome, Pick<Occurrence, 'key' | 'namesakeOf'> {
  conversation: Conversation;
  message: Message;
}

const DATE_DOUBTS = {
  unread: ['unknown-record-date', 'Its date is not understood, so it is not used.'],
  yearless: ['unknown-record-date', 'Its date has no year that could be read, so it is not used.'],
  order: [
    'unknown-record-date',
    'Its date could put the day or the month first, and its neighbours do not show which.',
  ],
  other: ['inexact-record-date', 'It has no field for its date, so another date above its text is taken.'],
  month: ['inexact-record-date', 'Its date has no day, so the first of the month is taken.'],
} as const;

/** Null for one that stands. A word that is not known must not read as a decision. */
export function recordStatusOf(written: string | undefined): RecordStatus | null {
  const meaning = written ? (meaningOf(written) ?? 'proposed') : 'stands';
  return meaning === 'stands' ? null : meaning;
}

/** @param collected What the collected files remember. */
export function extractRecords(sources: TrailSources, settings: ArchiveSettings, collected: Occurrence[]): Extracted {
  const candidates = candidatesAmong(sources.conversations);
  const records = settleRecords(candidates);
  const filed = withHomes(records, settings);
  separateNamesakes(filed, collected);
  const findings = settings.records?.includes('adr')
    ? findingsAboutOthers(candidates, records, sources.found.files)
    : [];
  return { occurrences: occurrencesOf(filed, settings), conversations: [], findings };
}

function occurrencesOf(all: Filed[], settings: ArchiveSettings): Occurrence[] {
  const linked = [...groupBy(all, ({ project }) => project).values()].map(linksAmong);
  const links = groupBy(
    linked.flatMap((one) => one.links),
    ({ from }) => from,
  );
  const ambiguous = groupBy(
    linked.flatMap((one) => one.ambiguous),
    ({ id }) => id,
  );

  return all.map((filed) => {
    const { id, namesakeOf, key, record, conversation, series } = filed;
    const { origin, time } = filed.message;
    const targets = (type: RecordLink['type']) =>
      new Set(links.get(id)?.flatMap((link) => (link.type === type ? link.to : [])));
    const [revised, builtOn] = [targets('revises'), targets('builds-on')];
    const status = recordStatusOf(record.status ?? undefined);
    const { project, formerProject } = projectsOf(filed, settings);
    const extra = {
      status: record.status,
      number: record.number?.toString(),
      series,
      file: digest(filed.name),
      former_project: formerProject,
    };
    const place = { path: origin.path, line: 1 };
    return {
      id,
      formerIds: [idOf({ ...record, ...record.former }, filed.name)].filter((former) => former !== (namesakeOf ?? id)),
      namesakeOf,
      record: {
        ...fieldsOf(record),
        supersedes: [...revised].join(', ') || null,
        influence: [...builtOn].filter((target) => !revised.has(target)).join(', ') || null,
        extra: Object.fromEntries(Object.entries(extra).flatMap(([key, value]) => (value ? [[key, value]] : []))),
      },
      edited: [],
      place,
      format: conversation.format,
      key,
      url: sourceUrlOf(origin.path, 1, settings),
      conversation: digest(id),
      message: digest(id),
      depth: null,
      ordinal: 0,
      kept: status !== 'proposed' && status !== 'rejected',
      time,
      fileDate: dateInFileName(recordPathOf(nameOf(origin))),
      fallback: { project, projectFrom: project === null ? null : 'source' },
      title: null,
      isPrivate: conversation.draft || isInPrivateFolder(origin),
      folders: [
        ...foldersOf(conversation, origin).filter((name) => name !== filed.project),
        ...(filed.project ? [filed.project] : []),
      ],
      exampleSign: null,
      findings: doubtsAbout(record, ambiguous.get(id) ?? [], { id, ...place }),
      available: 'none',
      collected: null,
    };
  });
}

export function candidatesAmong(conversations: Conversation[]) {
  return conversations.flatMap((conversation) => {
    const { record, messages } = conversation;
    const [message] = messages;
    return record && message ? { record, conversation, message, path: nameOf(message.origin) } : [];
  });
}

function withHomes(records: ReturnType<typeof candidatesAmong>, { paths }: ArchiveSettings): Filed[] {
  const homeOfFolder = memoize((folder: string) => homeOf(folder, paths));
  return records.map(({ record, conversation, message, path }) => {
    const [name, folder] = [recordNameOf(path), dirname(recordPathOf(path))];
    const { series, ...home } = homeOfFolder(folder);
    const project = record.statesProject ? conversation.project : home.project;
    const key = fileKey(message.origin.path);
    return { id: idOf(record, name), key, name, folder, record, conversation, message, project, series };
  });
}

/** The second release named the project after a folder near the record. Settings that ask for that name keep it. */
function projectsOf({ project, record, conversation }: Filed, { projects, onlyProjects }: ArchiveSettings) {
  const former = record.former && conversation.project !== project ? conversation.project : null;
  const has = (names: string[], wanted: string | null) =>
    wanted !== null && names.some((name) => looseName(name) === looseName(wanted));
  const isAskedFor = [projects.include, onlyProjects].some((names) => has(names, former) && !has(names, project));
  const isKept = isAskedFor || has(Object.keys(projects.aliases), former);
  return isKept ? { project: former, formerProject: null } : { project, formerProject: former };
}

function doubtsAbout(
  { status, dateDoubt }: DecisionRecord,
  ambiguous: { number: number | null }[],
  place: Pick<Finding, 'id' | 'path' | 'line'>,
): Finding[] {
  const findings = [...new Set(ambiguous.map(({ number }) => number))].map((number) =>
    finding(
      'broken-reference',
      `It names ${number === null ? 'a file' : `number ${number}`}, which fits several records.`,
      place,
    ),
  );
  if (dateDoubt) findings.push(sourceFinding(DATE_DOUBTS[dateDoubt][0], DATE_DOUBTS[dateDoubt][1], place));
  if (status && !meaningOf(status))
    findings.push(
      sourceFinding('unknown-record-status', 'Its status is not understood, so it is not shown as accepted.', place),
    );
  return findings;
}

/** A record's text is edited for years, so its file's name stands for its body. That tells undated namesakes apart. */
function idOf(record: DecisionRecord, name: string): string {
  return savepointId({ ...fieldsOf(record), body: name }, null);
}

function fieldsOf({ title, date, decision, keywords, body }: DecisionRecord): SavepointRecord {
  return {
    ...blankRecord('savepoint', title),
    body: body || null,
    context: decision,
    timestamp: date,
    category: 'architecture',
    function: 'declaration',
    keywords,
  };
}
