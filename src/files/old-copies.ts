// Deleted and earlier versions of notes, as note apps, editors and sync tools leave them. A folder that people name
// themselves, such as "backups", is not listed: it is as likely to hold their only copy of an export.

export const OLD_COPY = 'It is a deleted or old copy, so it was not read.';

const FOLDERS = [
  // Trash
  '[._]?trash(?:es|-\\d+)?',
  '[.#@$]recycle(?:\\.bin)?|recycler/s-[\\d-]+|(?:vx|_v)_recycle_bin',
  'files_trashbin|recently deleted',
  // Version history
  '\\.(?:stversions|history|versions|localhistory|lh|vshistory|snapshots?|zfs|svn|hg|jj)',
  '#snapshot|@recently-snapshot|files_versions',
  'logseq/(?:bak|version-files)|user/history/-?[\\da-f]{6,8}|[^/]+\\.scriv/snapshots',
  // Backups and sync tools' caches
  '\\.(?:backups?|bak|obsidian/plugins|dropbox\\.cache|sync/archive|syncarchive|debris|tmp\\.drive(?:up|down)load)',
  'backups\\.backupdb|draftsrecover|\\.emacs\\.d/(?:backups?|auto-saves?)|\\.ipynb_checkpoints',
];

const FILES = [
  // Editors' leftovers
  '~$|^#.*#$|^\\.#|^\\._|^~\\$|^\\.~|^\\.trashed-|___jb_(?:old|tmp)___$|^\\.syncthing\\.|^~syncthing~',
  '\\.(?:bak\\d*|bkp?|backup|old|orig|rej|save(?:\\.\\d+)?|sw[a-p]|te?mp|crswap|autosave)$',
  '\\.(?:bak|orig)\\.[^.]+$|\\.(?:bak|backup)[-._]?\\d[\\d._-]*$',
  // Sync conflicts
  '[([][^()[\\]]*(?:conflicted copy|sfconflict|(?:edit|case|sync) conflict)|[([]conflicted(?: \\d[^()[\\]]*)?[)\\]]',
  '[._-]sync-conflict-|[._-]conflict(?:ed)?[-_ ]?\\d{4}-?\\d\\d-?\\d\\d[-_ t]\\d|\\d{6}-\\d{4}_conflict\\.|\\.conflict\\d*$',
];

const OLD_FOLDER = new RegExp(`(?:^|/)(?:${FOLDERS.join('|')})(?:/|$)`, 'i');
const OLD_FILE = new RegExp(FILES.join('|'), 'i');
/** OneDrive adds the name of the computer, and git's merge tool that of a side. Both are in capitals. */
const CAPITALS = /-(?:DESKTOP|LAPTOP)-[A-Z\d]{7,8}(?:-\d+)?\.[^.]+$|_(?:BACKUP|BASE|LOCAL|REMOTE)_\d{3,7}\.[^.]+$/;
/** People write these too, as in `border-conflict-1962.md`, so they mark a copy only beside its original. */
const MAY_MARK_COPY =
  /(?:\.backup|\.conflict\d*|[._-]conflict(?:ed)?[-_ ]?\d{4}[^.]*| ?[([]conflict(?: \d[^()[\]]*)?[)\]])(?=\.[^.]+$)/i;

/** `folder` is the part of its path that lies below the source, so that a source inside such a folder is read. */
export function isOldFolder(folder: string): boolean {
  return OLD_FOLDER.test(folder.replaceAll('\\', '/'));
}

export function isOldFile(name: string, hasSibling: (name: string) => boolean): boolean {
  if (OLD_FILE.test(name) || CAPITALS.test(name)) return true;
  return MAY_MARK_COPY.test(name) && hasSibling(name.replace(MAY_MARK_COPY, ''));
}
