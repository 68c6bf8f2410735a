import { existsSync, linkSync, lstatSync, mkdirSync, readFileSync, unlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { attempt } from '../common/errors.js';
import { checksumOf } from './checksum.js';

/** A site's files, by their paths in it. */
export type SiteFiles = Map<string, { size: number; checksum: string }>;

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

  /** Returns the content's checksum. */
  write(file: string, content: string | Uint8Array): string {
    const [path, last] = [join(this.folder, file), join(this.lastSite, file)];
    const bytes = typeof content === 'string' ? Buffer.from(content) : content;
    mkdirSync(dirname(path), { recursive: true });
    // Writing over a link would change the last site.
    if (this.has(file)) unlinkSync(path);
    // Some file systems have no links.
    if (readPlainFile(last)?.equals(bytes)) attempt(() => linkSync(last, path));
    if (!this.has(file)) writeFileSync(path, bytes);
    const entry = entryFor(bytes);
    this.files.set(file, entry);
    return entry.checksum;
  }
}

export function entryFor(bytes: Uint8Array) {
  return { size: bytes.length, checksum: checksumOf(bytes) };
}

/** Nothing for a file that is missing or unreadable, or is a symbolic link. */
export function readPlainFile(path: string): Buffer | undefined {
  return attempt(() => (lstatSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path) : undefined));
}
