import { isInferred } from '../../plugins/remark-savepoint/syntax.js';
import type { Sources } from '../chats/types.js';
import type { Place } from '../common/finding.js';
import { displayPath } from '../common/paths.js';
import { placesOfMoved } from '../migrations/archive/moved-messages.js';
import type { StoredImage } from './collected/schema.js';
import { type Curated, type CuratedSavepoint, curate } from './curate.js';
import { recordStatusOf } from './extract/decision-records.js';
import { ID_PATTERN } from './ids.js';
import { folderDigest, projectKey } from './projects.js';
import { recordStatusBeforeSuccessor } from './record-status.js';
import type { ArchiveSettings, TrailSources } from './settings.js';
import { MAY_SUPERSEDE } from './suggested.js';
import type { Archive, ArchivedSavepoint, Tally } from './types.js';

export async function buildArchive(sources: TrailSources, settings: ArchiveSettings): Promise<Archive> {
  const curated = await curate(sources, settings);
  const chats = curated.conversations.filter((conversation) => conversation.kind === 'chat');
  const conversations = new Map(chats.map((chat) => [chat.id, chat]));
  const ids = new Set(curated.savepoints.map(({ merged }) => merged.id));
  return {
    savepoints: withOneSpellingPerProject(curated.savepoints.map((one) => archivedSavepoint(one, ids))),
    conversations,
    movedMessages: placesOfMoved(sources, conversations),
    heldIn: {
      folders: [...new Set(sources.conversations.flatMap(({ folder }) => folder ?? []))],
      digests: new Map(
        curated.savepoints.map(({ merged: { id, occurrences } }) => [
          id,
          occurrences.map(({ folders, folderDigests }) => folderDigests ?? folders.map(folderDigest)),
        ]),
      ),
    },
    excerpts: curated.excerpts,
    images: new Map(curated.savepoints.flatMap(({ images }) => images.map((one) => [one.file, bytesOf(one)]))),
    imageFiles: curated.imageFiles,
    context: settings.context,
    findings: curated.findings.map(withDisplayPath),
    conflicts: new Map([...curated.conflicts].map(([id, copies]) => [id, copies.map(withDisplayPath)])),
    tally: tallyOf(curated, sources),
    learnt: curated.learnt,
    boundBy: sources.found.rules,
  };
}

export function tallyOf(
  { savepoints, conversations, withheld, ofDeletedNotes, masked }: Curated,
  { filesRead, bytesRead }: Sources,
): Tally {
  const texts = conversations.flatMap(({ messages }) => messages.filter((message) => message.parts));
  const passages = texts.filter((message) => message.role === 'note').length;
  const characters = texts
    .flatMap((message) => message.parts ?? [])
    .reduce((sum, part) => sum + ('text' in part ? part.text.length : 0), 0);
  const messages = texts.length - passages;
  return {
    filesRead,
    bytesRead,
    withheld,
    ofDeletedNotes,
    messages,
    passages,
    characters,
    images: new Set(savepoints.flatMap(({ images }) => images.map(({ file }) => file))).size,
    masked: masked.map(withDisplayPath),
  };
}

export function withDisplayPath<Placed extends Place>(placed: Placed): Placed {
  return { ...placed, path: placed.path && displayPath(placed.path) };
}

function archivedSavepoint(
  { merged, record, references, images }: CuratedSavepoint,
  published: Set<string>,
): ArchivedSavepoint {
  const { id, formerIds, correctedFrom, timestamp, timestampFrom, projectFrom, shown } = merged;
  const { publish: _, ...fields } = record;
  const { [MAY_SUPERSEDE]: target = '', ...written } = record.extra;
  const { number, series, file, former_project: formerProject, ...ofRecord } = written;
  const isRecord = shown.format === 'adr';
  const recordStatus = isRecord ? recordStatusOf(record.extra.status) : null;
  const { conversation, message: branch, depth } = shown;
  return {
    id,
    formerIds: [...new Set([...formerIds, ...correctedFrom.filter((name) => name !== id && ID_PATTERN.test(name))])],
    namesakeOf: merged.occurrences[0].namesakeOf ?? null,
    ...fields,
    extra: isRecord ? ofRecord : written,
    number: isRecord && /^\d+$/.test(number ?? '') ? Number(number) : null,
    series: (isRecord && series) || null,
    fileDigest: (isRecord && file) || null,
    images: images.map(({ address, file, width, height }) => ({ address, file, width, height })),
    projectSpelling: null,
    formerProject: (isRecord && formerProject) || null,
    proposedTarget: published.has(target) ? target : null,
    edited: merged.occurrences[0].edited,
    headlineIsInferred: isInferred(record),
    timestamp,
    timestampFrom,
    messageTime: merged.occurrences[0].time,
    projectFrom,
    abandoned: !shown.kept,
    recordStatus: references.isReplacedLater ? recordStatusBeforeSuccessor(recordStatus) : recordStatus,
    position: depth === null ? null : { conversation, branch, depth },
    sequence: { source: merged.occurrences[0].key, ordinal: merged.occurrences[0].ordinal },
    statedLinks: references.statedLinks,
    rejectedLinks: references.rejectedLinks,
    replacedByUnpublished: references.replacedByUnpublished && !references.isReplacedLater,
    sources: merged.occurrences.map(({ format, place, url, isCall }) =>
      withDisplayPath({ format, ...place, url, ...(isCall && { isCall }) }),
    ),
  };
}

/** The earliest spelling wins, so that a project keeps its name as it grows. */
function withOneSpellingPerProject(savepoints: ArchivedSavepoint[]): ArchivedSavepoint[] {
  const spellings = new Map<string, string>();
  return savepoints.map((savepoint) => {
    if (savepoint.project === null) return savepoint;
    const key = projectKey(savepoint.project);
    const project = spellings.get(key) ?? savepoint.project;
    spellings.set(key, project);
    return project === savepoint.project ? savepoint : { ...savepoint, project, projectSpelling: savepoint.project };
  });
}

function bytesOf({ type, data }: StoredImage): Uint8Array<ArrayBuffer> {
  return new Uint8Array(Buffer.from(data, type === 'svg' ? 'utf8' : 'base64'));
}
