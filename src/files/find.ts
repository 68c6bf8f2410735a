import { existsSync, lstatSync, opendirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { attempt, errorCode, TrailError } from '../common/errors.js';
import type { Finding } from '../common/finding.js';
import { groupBy } from '../common/group.js';
import { byText } from '../common/order.js';
import { CONFIG_FILE, hasConfiguration, isInside, LOCAL_FILE, OUTPUT_MARKER, withParents } from '../common/paths.js';
import type { Exclusions } from './exclude.js';
import { isOldFile, isOldFolder } from './old-copies.js';
import { listFiles } from './ripgrep.js';
import { sourceFinding, unreadable } from './rules.js';
import { stampOf } from './stamp.js';
import type { FindOptions, FoundFiles, SourceFile } from './types.js';

/** A file, or the reason why what stands at a path is none. */
type Found = SourceFile | Finding;

/** What was reached by its own path, and what through a link. */
interface Listing {
  own: Found[];
  linked: Found[];
  excluded: string[];
  /** The folders in or above which a configuration may bind what was listed. */
  folders: Set<string>;
}

/** SQLite's own companions of a database. */
const JOURNAL = /\.(?:vscdb|db|sqlite3?)-(?:wal|shm|journal)$/;
const MARKER = sep + OUTPUT_MARKER;

/** Finds each file once. It is known by its own path wherever it has one, and otherwise by a link's. */
export async function findFiles(options: FindOptions): Promise<FoundFiles> {
  const hasGlobs = [options, ...(options.others ?? [])].some(({ exclude }) => exclude.length > 0);
  const exclusions = hasGlobs ? new (await import('./exclude.js')).Exclusions(options) : null;
  const listing: Listing = { own: [], linked: [], excluded: [], folders: new Set() };
  for (const source of options.paths.toSorted()) await listSource(source, exclusions, listing);

  const all = options.paths.length > 1 || listing.linked.length > 0 ? withoutRepeats(listing) : listing.own;
  const files = all.filter((found) => 'size' in found);
  const folders = options.paths.filter((path) => isFolder(path) && !exclusions?.covers(path, path));
  // A record's date may come from its first commit, so that too depends on the history.
  const histories = options.records?.length
    ? await (await import('./git.js')).findHistories(folders.toSorted(), files)
    : [];
  return {
    files: files.concat(histories),
    folders,
    findings: all.filter((found) => 'rule' in found),
    excluded: listing.excluded,
    usedGlobs: exclusions?.usedGlobs() ?? [],
    configuredFolders: [...new Set([...listing.folders].flatMap(withParents))].filter(hasConfiguration).sort(),
  };
}

async function listSource(source: string, exclusions: Exclusions | null, listing: Listing): Promise<void> {
  const { own, linked, excluded, folders } = listing;
  const paths = isFolder(source) ? await listFiles(source) : [source];
  const builtSites = paths.filter((path) => path.endsWith(MARKER)).map(dirname);
  const realSource = realPath(source);
  const sourceAt = source.length - basename(source).length;
  folders.add(source).add(realSource);

  for (const [folder, inFolder] of byText([...groupBy(paths, dirname)], ([name]) => name.replaceAll(sep, '\0'))) {
    if (builtSites.some((site) => isInside(folder, site))) continue;
    const below = relative(source, folder);
    const [isOld, isLinked] = [isOldFolder(below), realPath(folder) !== join(realSource, below)];

    const hasSibling = (name: string) => existsSync(join(folder, name));

    for (const path of inFolder.sort()) {
      const isNamed = path === source;
      if (path.endsWith(CONFIG_FILE) || path.endsWith(LOCAL_FILE)) folders.add(folder);
      if (JOURNAL.test(path) && !isNamed) continue;
      if (exclusions?.covers(path, source)) {
        excluded.push(path);
        continue;
      }
      const isOldCopy = !isNamed && (isOld || isOldFile(path.slice(folder.length + 1), hasSibling));
      const { found, isLink } = lookAt({ path, isNamed, isOldCopy, sourceAt });
      // A link must not be a way round an exclusion or a configuration.
      if (isLinked || isLink) folders.add(dirname(realPath(path)));
      if ((isLinked || isLink || realSource !== source) && exclusions?.covers(realPath(path), realSource))
        excluded.push(path);
      else (isLinked || isLink ? linked : own).push(found);
    }
  }
}

function withoutRepeats({ own, linked }: Listing): Found[] {
  const realFolders = new Map<string, string>();
  const unique = new Map<string, Found>();
  for (const [index, found] of own.concat(linked).entries()) {
    const path = found.path ?? '';
    const folder = dirname(path);
    if (!realFolders.has(folder)) realFolders.set(folder, realPath(folder));
    const isLink = index >= own.length && 'size' in found;
    const real = isLink ? realPath(path) : realFolders.get(folder) + path.slice(folder.length);
    const known = unique.get(real);
    if (!known) unique.set(real, found);
    else if ('size' in known && 'size' in found) {
      known.isNamed ||= found.isNamed;
      known.isOldCopy &&= found.isOldCopy;
      if (known.path === found.path) known.sourceAt = Math.max(known.sourceAt ?? 0, found.sourceAt ?? 0);
    }
  }
  return [...unique.values()];
}

function isFolder(source: string): boolean {
  try {
    return statSync(source).isDirectory();
  } catch (error) {
    if (!isMissing(error)) return false;
    throw new TrailError(
      `There is no file or folder at ${source}.`,
      'Check its spelling, in the command or in "sources". If it is on another machine, pass only the paths that are here. A query or a name of several words needs quotes.',
    );
  }
}

function lookAt(file: Omit<SourceFile, 'size' | 'stamp'>): { found: Found; isLink: boolean } {
  const { path } = file;
  let isLink = false;
  try {
    const own = lstatSync(path);
    isLink = own.isSymbolicLink();
    const stats = isLink ? statSync(path) : own;
    if (stats.isFile()) return { found: { size: stats.size, stamp: stampOf(path, stats), ...file }, isLink };
    // A folder is listed only when it could not be opened, and this gives the reason.
    if (stats.isDirectory()) opendirSync(path).closeSync();
    const message = 'It is a pipe, socket or device, so it was not read.';
    return { found: sourceFinding('not-a-file', message, { path }), isLink };
  } catch (error) {
    const isBroken = isLink && (isMissing(error) || errorCode(error) === 'ELOOP');
    const broken = sourceFinding('broken-link', 'This link leads nowhere, or back to itself.', { path });
    return { found: isBroken ? broken : unreadable(path, error), isLink };
  }
}

function realPath(path: string): string {
  return attempt(() => realpathSync.native(path)) ?? path;
}

function isMissing(error: unknown): boolean {
  return errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR';
}
