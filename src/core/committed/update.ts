// Brings the committed files in line with the owner's choices.

import { type CollectPlan, type CollectTask, planCollect } from '../../archive/collected/collect.js';
import { type ContextLevel, type TrailSources, unfiltered } from '../../archive/settings.js';
import { TrailError } from '../../common/errors.js';
import { updateFile } from '../../common/writing.js';
import { joinedBy } from '../../config/joined.js';
import { resolveEvenIfEmpty, type Settings } from '../../config/settings.js';
import { addedNoteIn } from '../../config/trail-files.js';
import { Originals } from '../../store/originals.js';
import { archiveSettings } from '../archive-settings.js';
import { learn } from '../learn.js';
import { readSources, restores } from '../sources.js';
import { allCommittedIn } from './all-committed.js';
import { publishableNote } from './publishable-note.js';
import { STORED_MARK, textOfNote, withOriginalText } from './restored-note.js';
import { shareState } from './shared-state.js';

/** After a change of choices. It reads no note or log, so nothing new gets in. Gives the files that have changed. */
export async function updateCommitted(settings: Settings): Promise<string[]> {
  const changed = await updateOwnFiles(settings);
  shareState(settings);
  return [...changed, ...(await updateJoined(settings))];
}

/** A trail's choices bind the repositories that have joined it, and theirs bind what it has collected. */
export async function updateJoined({ repositories, joins }: Settings): Promise<string[]> {
  const changed: string[] = [];
  const failures: string[] = [];
  for (const folder of [...repositories.filter(joinedBy), ...(joins ? [joins] : [])]) {
    try {
      changed.push(...(await updateOwnFiles(resolveEvenIfEmpty({}, folder))));
    } catch (error) {
      if (!(error instanceof TrailError)) throw error;
      failures.push(`The committed files in ${folder} were not updated: ${error.problem}`);
    }
  }
  if (failures.length === 0) return changed;
  throw new TrailError(
    failures.join('\n'),
    'This trail is up to date. Mend that, and run "savepoint-trail collect" there.',
  );
}

async function updateOwnFiles(given: Settings): Promise<string[]> {
  const paths = allCommittedIn(given.root);
  const settings = { ...unfiltered(given), paths };
  return paths.length > 0 ? takeOutOf(paths, await readSources(settings, 'changing'), settings) : [];
}

/** Gives the files that have changed. */
export async function takeOutOf(
  paths: string[],
  sources: TrailSources,
  settings: Settings,
  run?: CollectTask['run'],
): Promise<string[]> {
  const changed: string[] = [];
  for (const path of paths) {
    const { content } = await (path === addedNoteIn(settings.root)
      ? updateAddedNote(sources, settings, run)
      : updateCollected(sources, settings, settings.context ?? 'full', { into: path, adds: false, run }));
    if (content !== undefined) changed.push(path);
  }
  return changed;
}

/** @param check May throw, to keep a plan from being carried out. */
export function updateCollected(
  sources: TrailSources,
  settings: Settings,
  context: ContextLevel,
  task: CollectTask,
  check?: (plan: CollectPlan) => void,
): Promise<CollectPlan> {
  return updateFile(task.into, async () => {
    const plan = await planFor(sources, settings, context, task);
    check?.(plan);
    // The store comes first, so that a run that is killed between the two has lost nothing.
    learn(settings, plan.learnt);
    plan.originals.save();
    return plan;
  });
}

export function planFor(
  sources: TrailSources,
  settings: Settings,
  context: ContextLevel,
  task: CollectTask,
): Promise<CollectPlan> {
  const forArchive = archiveSettings(settings, sources.found, context);
  return planCollect(sources, { ...forArchive, restores: restores(settings, sources.found, 'changing') }, task);
}

function updateAddedNote(sources: TrailSources, settings: Settings, run: CollectTask['run']) {
  const path = addedNoteIn(settings.root);
  return updateFile(path, async (bytes) => {
    const [before, originals] = [textOfNote(bytes), new Originals(settings.root)];
    const mayRestore = restores(settings, sources.found, 'changing');
    const written = mayRestore ? withOriginalText(before, originals, run !== undefined) : before;
    if (written.trim() === '') return { content: undefined };

    const publishable = await publishableNote(written, sources, settings, originals);
    const after = run?.prune ? withoutMarks(publishable) : publishable;
    if (!run?.prune) originals.save();
    return { content: after === before ? undefined : after.replaceAll('\n', bytes?.includes('\r\n') ? '\r\n' : '\n') };
  });
}

function withoutMarks(note: string): string {
  return note.replace(new RegExp(`^${STORED_MARK.source}\n*|${STORED_MARK.source}`, 'gm'), '');
}
