import { appendFileSync, existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { SavepointRecord } from '../../../plugins/remark-savepoint/record.js';
import { realPathOf } from '../../common/paths.js';
import { configFilesIn, readConfig } from '../../config/file.js';
import { settleProject } from '../../config/former-folders.js';
import type { Settings } from '../../config/settings.js';
import { ADDED_NOTE, addedNoteIn } from '../../config/trail-files.js';
import { gitFoldersOf, worktreesOf } from '../../store/location.js';
import { Originals } from '../../store/originals.js';
import { remember } from '../../store/state.js';
import { readTags } from '../../tags/read-tags.js';
import { mergeByUnion } from '../committed/git-attributes.js';
import { publishableNote, storedWhole } from '../committed/publishable-note.js';
import { withOriginalText } from '../committed/restored-note.js';
import { findSources, readFoundSources } from '../sources.js';
import { appendSavepoint } from './append.js';
import { idOf } from './new-tag.js';

/** Adds a savepoint to a note, which from then on belongs to the trail. Resolves to its id. */
export async function addSavepoint(note: string, record: SavepointRecord, settings: Settings): Promise<string> {
  const { root } = settings;
  const path = addedNoteIn(root);
  if (realPathOf(note) !== realPathOf(path)) {
    const id = await appendSavepoint(note, record);
    remember(root, [{ type: 'note', path: note }]);
    return id;
  }

  showToWorktrees(root);
  if (record.project && readConfig(...configFilesIn(root)).ownLogs) settleProject(root, [record.project]);
  const originals = new Originals(root);
  const id = await appendSavepoint(path, record, {
    restored: (text) => withOriginalText(text, originals, true),
    // No other file is read, so that a fault in one cannot cost the tag. Without the rest of its note, it would seem
    // to stand in the place of a hidden one.
    async publishable(tag, whole) {
      appendFileSync(path, '');
      const alone = { ...settings, paths: [path], cache: false };
      const found = await findSources(alone);
      const files = found.files.map((file) => ({ ...file, content: whole }));
      const written = found.lackingSecrets.includes(root)
        ? storedWhole(tag, readTags(tag).tags.map(idOf).join(), originals)
        : await publishableNote(tag, await readFoundSources({ ...found, files }, alone), alone, originals);
      originals.save();
      return written;
    },
  });
  mergeByUnion(root, ADDED_NOTE);
  return id;
}

/** Commands in the other worktrees then read this note too. They share one store, so it is enough to tell one. */
function showToWorktrees(root: string): void {
  const [main, linked] = worktreesOf(root).filter((folder) => existsSync(folder));
  if (main && linked && gitFoldersOf(root)?.top === main)
    remember(join(linked, relative(main, root)), [{ type: 'note', path: addedNoteIn(root) }]);
}
