import { existsSync, statSync } from 'node:fs';
import type { Finding } from '../../common/finding.js';
import { realPathOf } from '../../common/paths.js';
import type { Entry } from '../../store/entries.js';
import { Originals } from '../../store/originals.js';
import { tallyOf, withDisplayPath } from '../build.js';
import { type Curated, curate } from '../curate.js';
import { lower } from '../select/levels.js';
import type { ArchiveSettings, TrailSources } from '../settings.js';
import type { PublishedConversation, Tally } from '../types.js';
import { takeOut, withOriginals } from './originals.js';
import { sourceKeyOf } from './outdated.js';
import { readCollected } from './read.js';
import { HEADER } from './schema.js';
import { collectedEntries } from './write.js';

export interface CollectTask {
  into: string;
  /** False when the file is only to be brought in line with the owner's choices, and is to gain nothing. */
  adds: boolean;
  /** True when the text around what is added goes to the store, until `collect` is given a level. */
  holdsTextBack?: boolean;
  /** Set by `collect`. Its context level and its flags replace those that were chosen before. */
  run?: { withholdsByFlag: boolean; prune: boolean };
}

export interface CollectPlan {
  /** The whole file as it should be, or undefined if it is so already. */
  content: string | undefined;
  /** To be saved before the file is written. */
  originals: Originals;
  learnt: Entry[];
  /** The lines that are new, or differ from what is there. */
  addedLines: string[];
  total: number;
  unfiled: number;
  newIds: string[];
  newProjects: string[];
  removedIds: string[];
  /** Messages and passages whose text is no longer in the file. */
  removedTexts: number;
  findings: Finding[];
  tally: Tally;
}

/** A filter by date adds nothing to a collected file and takes nothing from it, and no savepoint passes this one. */
const NOTHING_NEW = { since: '9999', until: '0000' };
const NO_FILE = { lines: [], stored: [], conflictLine: null, savepoints: [], conversations: [] };
/** Writing the file settles these. */
const SETTLED = ['merge-conflict', 'merged-back', 'withheld-after-collecting'];

/** Works out what a collected file should hold, and what must go to the store instead. It writes nothing. */
export async function planCollect(all: TrailSources, given: ArchiveSettings, task: CollectTask): Promise<CollectPlan> {
  const { into, adds, run } = task;
  const originals = new Originals(given.root);
  const exists = existsSync(into) && statSync(into).size > 0;
  const committed = exists ? readCollected(into) : withOriginals(NO_FILE, []);
  const before = exists && given.restores ? readCollected(into, originals) : committed;

  const isOther = (path: string) => realPathOf(path) !== realPathOf(into);
  const sources = { ...all, collectedFiles: [...(exists ? [into] : []), ...all.collectedFiles.filter(isOther)] };
  const context = run ? given.context : lower(given.context, task.holdsTextBack ? 'none' : before.chosenLevel);
  const settings = {
    ...given,
    ...(!adds && NOTHING_NEW),
    context,
    infersHeadlines: context !== 'none',
    unlisted: given.unlisted.filter(isOther),
  };
  const written = committed.savepoints.flatMap(({ savepoint: { id, tellings } }) =>
    tellings.map(({ key, context }) => [id + key, lower(context, given.context)] as const),
  );
  const retention = { path: into, liftsFlags: run !== undefined, written: new Map(written) };
  const curated = await curate(sources, settings, retention);
  const published = collectedEntries(curated);

  async function keysOfOriginals(): Promise<string[]> {
    const whole = collectedEntries(
      await curate(sources, { ...settings, context: given.context, view: 'whole', infersHeadlines: true }, retention),
    );
    const reasonOf = (id: string) => {
      const reason = curated.reasons.get(id);
      return run?.withholdsByFlag && (reason === 'project' || reason === 'excluded') ? 'flag' : reason;
    };
    return takeOut({ before, published, whole, context, reasonOf }, originals);
  }
  const stored = run?.prune ? [] : await keysOfOriginals();
  const lines = [{ ...HEADER, ...(stored.length > 0 && { stored }) }, ...published].map((entry) =>
    JSON.stringify(entry),
  );

  const known = new Set(before.lines);
  const ids = new Set(curated.savepoints.map(({ merged }) => merged.id));
  const idsBefore = new Set(committed.savepoints.map(({ savepoint }) => savepoint.id));
  const textsNow = new Set(curated.conversations.flatMap(textsOf));
  const textsBefore = committed.conversations.flatMap(({ conversation }) => textsOf(conversation));
  const projectsBefore = new Set(committed.savepoints.map(({ savepoint }) => savepoint.record.project));
  return {
    content: lines.join() === before.lines.join() ? undefined : `${lines.join('\n')}\n`,
    originals,
    learnt: [...curated.learnt, ...sourcesOf(curated)],
    addedLines: lines.filter((line) => !known.has(line)),
    total: ids.size,
    unfiled: curated.savepoints.filter(({ record }) => record.project === null).length,
    newIds: [...ids].filter((id) => !idsBefore.has(id)),
    newProjects: [...new Set(curated.savepoints.flatMap(({ record }) => record.project ?? []))].filter(
      (name) => !projectsBefore.has(name),
    ),
    removedIds: [...idsBefore].filter((id) => !ids.has(id)),
    removedTexts: textsBefore.filter((id) => !textsNow.has(id)).length,
    findings: curated.findings.filter(({ rule }) => !SETTLED.includes(rule)).map(withDisplayPath),
    tally: tallyOf(curated, sources),
  };
}

/** The file itself names no path, so this machine notes where each copy came from. */
function sourcesOf({ savepoints }: Curated): Entry[] {
  const live = savepoints.flatMap(({ merged }) => merged.occurrences).filter(({ collected }) => !collected);
  return live.flatMap((one) => {
    const { path } = one.place;
    return path ? [...new Set([one.key, sourceKeyOf(one)])].map((key): Entry => ({ type: 'source', key, path })) : [];
  });
}

/** A passage gets a new id when a tag joins it, so it is known by its savepoints. */
function textsOf({ kind, messages }: PublishedConversation): string[] {
  if (kind === 'chat') return messages.flatMap(({ id, parts }) => (parts ? [id] : []));
  return messages.flatMap(({ parts }) => parts ?? []).flatMap((part) => ('savepoint' in part ? [part.savepoint] : []));
}
