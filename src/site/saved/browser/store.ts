// Each Save Point has a storage key of its own. So two tabs never write over each other's, and a value that this
// release cannot read is simply left alone.

import { attempt } from '../../../common/errors.js';
import { compareText } from '../../../common/order.js';
import { urls } from '../../shared/browser/page.js';
import {
  type NameAndNote,
  readSavePoints,
  type SavedPlace,
  type SavePoint,
  SavePointError,
  writeSavePoints,
} from '../save-point.js';

/** The path of the site, or of its single file. */
const SCOPE = document.documentElement.dataset.storageScope ?? urls.root;
/** A path cannot hold a `#`, so one site's prefix is never the start of another's. */
const PREFIX = `savepoint-trail:${SCOPE}#`;
const changes = new EventTarget();

/** Newest first. `unreadable` counts the values that are damaged, or from a later release. */
export function listSavePoints(): { savePoints: SavePoint[]; unreadable: number } {
  const keys = withStorage((storage) => Object.keys(storage).filter((key) => key.startsWith(PREFIX)));
  const savePoints = keys.flatMap((key) => findSavePoint(key.slice(PREFIX.length)) ?? []);
  savePoints.sort((a, b) => compareText(b.created, a.created) || compareText(a.id, b.id));
  return { savePoints, unreadable: keys.length - savePoints.length };
}

export function findSavePoint(id: string): SavePoint | undefined {
  return attempt(() => readSavePoints(localStorage.getItem(PREFIX + id) ?? ''))?.find(
    (savePoint) => savePoint.id === id,
  );
}

export function createSavePoint(wording: NameAndNote, place: SavedPlace): void {
  // `randomUUID` is missing from a page served without HTTPS.
  const id = Array.from(crypto.getRandomValues(new Uint32Array(3)), (number) => number.toString(36)).join('');
  addSavePoints([{ id, ...wording, created: new Date().toISOString(), ...place }]);
}

/** Adds all of those that are new, or none, and says how many. */
export function addSavePoints(savePoints: SavePoint[]): number {
  return change((storage) => {
    const added: string[] = [];
    try {
      for (const savePoint of savePoints) {
        const key = PREFIX + savePoint.id;
        if (storage.getItem(key) !== null) continue;
        storage.setItem(key, writeSavePoints([savePoint]));
        added.push(key);
      }
    } catch (error) {
      for (const key of added) storage.removeItem(key);
      throw error;
    }
    if (added.length > 0) askToKeepStorage();
    return added.length;
  });
}

export function rewordSavePoint(id: string, wording: Partial<NameAndNote>): void {
  const savePoint = findSavePoint(id);
  if (!savePoint) throw new SavePointError('This Save Point has been deleted or replaced in another tab.');
  change((storage) => storage.setItem(PREFIX + id, writeSavePoints([{ ...savePoint, ...wording }])));
}

export function deleteSavePoint(id: string): void {
  if (findSavePoint(id)) change((storage) => storage.removeItem(PREFIX + id));
}

/** Calls back after a change in this tab or another, and on a return to a page in the back-forward cache. */
export function onSavePointsChange(listener: () => void): void {
  changes.addEventListener('change', listener);
  addEventListener('storage', ({ key }) => (key === null || key.startsWith(PREFIX)) && listener());
  addEventListener('pageshow', ({ persisted }) => persisted && listener());
}

/** A browser may otherwise clear a site's storage when space is short. It has no `storage` without HTTPS. */
function askToKeepStorage(): void {
  navigator.storage?.persist();
}

function change<Result>(write: (storage: Storage) => Result): Result {
  const result = withStorage(write);
  changes.dispatchEvent(new Event('change'));
  return result;
}

function withStorage<Result>(use: (storage: Storage) => Result): Result {
  try {
    return use(localStorage);
  } catch (error) {
    throw new SavePointError(
      error instanceof DOMException && error.name === 'QuotaExceededError'
        ? 'This browser’s storage for the site is full. Export your Save Points and delete some, then try again.'
        : 'This browser blocks storage for the site, so it cannot keep Save Points. Allow site data, then try again.',
    );
  }
}
