import {
  chmodSync,
  existsSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { checksumOf } from '../common/checksum.js';
import { attempt } from '../common/errors.js';

interface FileEntry {
  size: number;
  checksum: string;
}

/** A site's files, by their paths in it. */
export type SiteFiles = Map<string, FileEntry>;

/** A site while it is being written. A file that the last site has too is linked, and so keeps its time of change. */
export class Draft {
  readonly files: SiteFiles = new Map();

  constructor(
    readonly folder: string,
    readonly lastSite: string,
  ) {}

  has(file: string): boolean {
    return existsSync(join(this.folder, file));
  }

  /** @param mode Its permissions, if they are not to be the usual ones. */
  write(file: string, content: string | Uint8Array, mode?: number): void {
    const bytes = typeof content === 'string' ? Buffer.from(content) : content;
    const last = join(this.lastSite, file);
    const isUnchanged = readPlainFile(last)?.equals(bytes) && (mode === undefined || lstatSync(last).mode === mode);
    this.#add(file, bytes, entryFor(bytes), isUnchanged ?? false);
    if (mode !== undefined) chmodSync(join(this.folder, file), mode);
  }

  /** Takes a file over from the last site if it has this checksum there, and says whether it did. */
  keep(file: string, checksum: string): boolean {
    const bytes = readPlainFile(join(this.lastSite, file));
    if (!bytes || checksumOf(bytes) !== checksum) return false;
    this.#add(file, bytes, { size: bytes.length, checksum }, true);
    return true;
  }

  #add(file: string, bytes: Uint8Array, entry: FileEntry, isUnchanged: boolean): void {
    const path = join(this.folder, file);
    mkdirSync(dirname(path), { recursive: true });
    // Writing over a link would change the last site.
    if (this.has(file)) unlinkSync(path);
    // Some file systems have no links.
    if (isUnchanged) attempt(() => linkSync(join(this.lastSite, file), path));
    if (!this.has(file)) writeFileSync(path, bytes);
    this.files.set(file, entry);
  }
}

export function entryFor(bytes: Uint8Array): FileEntry {
  return { size: bytes.length, checksum: checksumOf(bytes) };
}

/** Nothing for a file that is missing or unreadable, or is a symbolic link. */
export function readPlainFile(path: string): Buffer | undefined {
  return attempt(() => (lstatSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path) : undefined));
}
