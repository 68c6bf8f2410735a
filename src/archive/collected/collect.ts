import { existsSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Sources } from '../../chats/types.js';
import type { Finding } from '../../common/finding.js';
import { tallyOf, withDisplayPath } from '../build.js';
import { curate } from '../curate.js';
import { type ArchiveSettings, KEPT_FILE, type PublishedConversation, type Tally } from '../types.js';
import { readCollected } from './read.js';
import { collectedLines } from './write.js';

export interface CollectPlan {
  /** The whole file as it should be. */
  lines: string[];
  /** The lines that are new, or differ from what is there. */
  addedLines: string[];
  hadFile: boolean;
  hasChanges: boolean;
  total: number;
  unfiled: number;
  newIds: string[];
  removedIds: string[];
  /** Messages and passages whose text is no longer in the file. */
  removedTexts: number;
  findings: Finding[];
  tally: Tally;
}

/** Works out what the collected file should hold after this run, and writes nothing. */
export async function planCollect(
  sources: Sources,
  settings: ArchiveSettings,
  into: string,
  prune: boolean,
): Promise<CollectPlan> {
  const exists = existsSync(into) && statSync(into).size > 0;
  const before = exists ? readCollected(into) : { lines: [], savepoints: [], conversations: [] };
  const idsBefore = new Set(before.savepoints.map(({ savepoint }) => savepoint.id));

  const others = sources.collectedFiles.filter((path) => !exists || realpathSync(path) !== realpathSync(into));
  const curated = await curate({ ...sources, collectedFiles: exists ? [into, ...others] : others }, settings, {
    path: into,
    prune,
  });
  const lines = collectedLines(curated);
  const known = new Set(before.lines);
  const ids = new Set(curated.savepoints.map(({ merged }) => merged.id));
  const textsNow = new Set(curated.conversations.flatMap(textsOf));
  const textsBefore = before.conversations.flatMap(({ conversation }) => textsOf(conversation));

  const isMended = ({ rule, path }: Finding) =>
    (path === into || path === join(settings.root, KEPT_FILE)) &&
    (rule === 'merge-conflict' || rule === 'withheld-after-collecting');

  return {
    lines,
    addedLines: lines.filter((line) => !known.has(line)),
    hadFile: exists,
    hasChanges: lines.length !== before.lines.length || lines.some((line, index) => line !== before.lines[index]),
    total: ids.size,
    unfiled: curated.savepoints.filter(({ record }) => record.project === null).length,
    newIds: [...ids].filter((id) => !idsBefore.has(id)),
    removedIds: [...idsBefore].filter((id) => !ids.has(id)),
    removedTexts: textsBefore.filter((id) => !textsNow.has(id)).length,
    findings: curated.findings.filter((found) => !isMended(found)).map(withDisplayPath),
    tally: tallyOf(curated, sources),
  };
}

/** A passage gets a new id when a tag joins it, so it is known by its savepoints. */
function textsOf({ kind, messages }: PublishedConversation): string[] {
  if (kind === 'chat') return messages.flatMap(({ id, parts }) => (parts ? [id] : []));
  return messages.flatMap(({ parts }) => parts ?? []).flatMap((part) => ('savepoint' in part ? [part.savepoint] : []));
}
