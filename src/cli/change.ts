import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { KEPT_FILE } from '../archive/suggested.js';
import { once } from '../common/memoize.js';
import { displayPath, isInside } from '../common/paths.js';
import { inMainWorktree } from '../config/trail-folder.js';
import { updateCommitted } from '../core/committed/update.js';
import { fittingSavepoints } from '../core/find-savepoint.js';
import type { Change } from '../core/review/changes.js';
import { linksDroppedBy } from '../core/review/describe.js';
import { saveChange } from '../core/review/save.js';
import { previewFrom, type Snapshot, snapshotFrom } from '../core/snapshot.js';
import { readSources } from '../core/sources.js';
import { findCandidates } from '../core/suggest/candidates.js';
import { holdsTalkOf } from '../core/suggest/kept-file.js';
import { markedAsSuggestion } from '../core/suggest/mark.js';
import { suggestionsAmong } from '../core/suggest/suggestions.js';
import type { Candidate } from '../core/suggest/types.js';
import { type SharedFlags, settingsFrom } from './options.js';
import { log, print } from './terminal.js';

const FURTHER_ID = /^(?:\d{4}-\d\d-\d\d-|undated-)?[\da-f]{6,10}$/;

/**
 * What `hide`, `keep`, `edit` and `link` share: it writes the configuration, and prints the whole ids.
 * @param marked A message that is being marked, which stands in for the suggestions.
 */
export async function runChange(
  change: Change,
  paths: string[],
  flags: SharedFlags,
  marked?: Candidate,
): Promise<void> {
  // A savepoint of the trail's own files can be changed whatever paths are given.
  const readSettings = () => ({ ...settingsFrom(paths, flags), unlisted: [], threads: false });
  const settings = readSettings();
  const sources = await readSources(settings, 'changing');
  const shown = once(() => snapshotFrom(sources, settings, 'headlines'));
  const owners = once(() => previewFrom(sources, settings, 'headlines', 'owner'));
  // `add` writes to the main work tree, and a choice about such a savepoint must not go with its worktree.
  const main = paths.length === 0 && !flags.config ? inMainWorktree(process.cwd()) : process.cwd();
  if (main !== process.cwd() && belongsTo(main, change, await owners())) {
    process.chdir(main);
    return runChange(change, paths, flags);
  }
  const { savepoints, description, rewrites, ofTrail } = await saveChange(change, {
    shown,
    owners,
    // An id that is given by hand may be that of a dismissed one.
    suggestions: async () =>
      marked
        ? markedAsSuggestion(marked, await shown())
        : (
            await suggestionsAmong(await findCandidates(settings), await shown(), {
              ids: change.ids,
              withDismissed: true,
            })
          ).list,
  });
  print(savepoints.map(({ id }) => id).join(' '));
  if (rewrites.length === 0) log('Nothing was changed, because that is so already.');
  else if (ofTrail.length === 0 && change.action === 'edit')
    return log(description, 'It is still a suggestion. "savepoint-trail keep" publishes it.');
  else log(description, `Saved in ${listed(rewrites.map(({ path }) => path))}. The next build will follow it.`);
  if (change.action === 'hide' && ofTrail.length < savepoints.length)
    log(
      'The talk around a hidden suggestion is withheld too, and with it any suggestion there. To turn one down alone, dismiss it at /review/.',
    );
  if (change.action === 'link') return;

  // This reading takes the fingerprint by which the choice outlasts a correction.
  const { trail } = await snapshotFrom(sources, readSettings(), 'headlines');
  if (change.action === 'edit' && 'timestamp' in change.fields) {
    const ids = ofTrail.map(({ id }) => id);
    log(...linksDroppedBy(ids, (await previewFrom(sources, settings, 'headlines')).trail, trail));
  }
  const changed = await updateCommitted(readSettings());
  if (changed.length > 0) log(`Updated ${listed(changed)} to match. Git history keeps whatever was committed before.`);

  if (change.action !== 'keep') return;
  if (rewrites[0]?.path === join(settings.root, KEPT_FILE))
    log(
      holdsTalkOf(savepoints[0]?.id, settings.root)
        ? 'The first of those files holds the talk around it. Read it before you commit it.'
        : 'The talk around it waits in the uncommitted store. "savepoint-trail collect --context excerpt" lets it be committed.',
    );
  else if (ofTrail.some(({ id }) => !trail.byId.has(id)))
    log('It is still left out, because of its project, its date or another configuration.');
}

/** For `hide` and `keep`. A word after the first id is one more, if it looks like one and is no path. */
export function runOnIds(action: 'hide' | 'keep', words: string[], flags: SharedFlags): Promise<void> {
  const isId = (word: string, at: number) => at === 0 || (FURTHER_ID.test(word) && !existsSync(word));
  const paths = words.filter((word, at) => !isId(word, at));
  return runChange({ action, ids: words.filter(isId) }, paths, flags);
}

/** Whether its savepoints are in that folder's files and not in this trail's, or are not known here at all. */
function belongsTo(folder: string, { ids }: Change, { trail, settings }: Snapshot): boolean {
  const sources = ids.flatMap((id) => fittingSavepoints(trail.savepoints, id)).flatMap((one) => one.sources);
  const hasSourceIn = (place: string) => sources.some(({ path }) => path && isInside(resolve(path), place));
  return sources.length === 0 || (hasSourceIn(folder) && !hasSourceIn(settings.root));
}

function listed(paths: string[]): string {
  return paths.map(displayPath).join(' and ');
}
