import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { type ChokidarOptions, watch } from 'chokidar';
import { errorCode } from '../common/errors.js';
import { NEVER_READ } from './ripgrep.js';

const POLL_MS = 400;

/**
 * Calls `onChange` whenever something may have changed below some paths, and gives a function that stops it. It is
 * also called once watching has begun, for whatever changed before.
 */
export function watchPaths(paths: string[], onChange: () => void): () => void {
  let hasRunOut = false;
  let identities = paths.map(identityOf).join();
  let watchers = start();

  function start() {
    const sources = paths.filter((path) => existsSync(path)).map((path) => realpathSync(path));
    const files = sources.filter((path) => !statSync(path).isDirectory());
    const folders = sources.filter((path) => !files.includes(path));
    return [watchFolders(folders, {}), watchFolders(files.map(dirname), { depth: 0 })];
  }

  function watchFolders(folders: string[], options: ChokidarOptions) {
    // A folder's watcher reports on the files in it, and 60,000 watchers of their own are more than a system allows.
    const ignored: ChokidarOptions['ignored'] = (path, stats) =>
      stats?.isDirectory() === false || NEVER_READ.includes(basename(path));
    return watch(folders, { ...options, ignored, ignoreInitial: true, ignorePermissionErrors: true })
      .on('raw', onChange)
      .on('all', onChange)
      .on('ready', onChange)
      .on('error', (error) => {
        // A broken link is no reason to poll. A system that is out of watchers, or a disk that has none, is.
        hasRunOut ||= !['ELOOP', 'ENOENT'].includes(errorCode(error) ?? '');
      });
  }

  // Nothing watches the folder above a source, so one that is replaced or comes back is noticed here.
  const poller = setInterval(() => {
    const now = paths.map(identityOf).join();
    if (now !== identities) {
      for (const watcher of watchers) watcher.close();
      watchers = start();
    }
    if (now !== identities || hasRunOut) onChange();
    identities = now;
  }, POLL_MS);

  return () => {
    clearInterval(poller);
    for (const watcher of watchers) watcher.close();
  };
}

function identityOf(path: string): string {
  const stats = existsSync(path) ? statSync(path, { throwIfNoEntry: false }) : undefined;
  return stats ? `${stats.dev} ${stats.ino} ${stats.birthtimeMs}` : '';
}
