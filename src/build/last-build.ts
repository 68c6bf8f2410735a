// The cache notes what a site was made from, as checksums, so it holds none of the site's text. The site's own folder
// supplies the bytes, and a file is taken from there only if it is still as it was written.
import { join, resolve } from 'node:path';
import { checksumOf, checksumOfData } from '../common/checksum.js';
import { recall, remember } from '../files/cache.js';
import { entryFor, readPlainFile, type SiteFiles } from './draft.js';
import { MANIFEST, readManifest } from './manifest.js';

export interface BuildRecord {
  /** The checksum of all that the site was made from. */
  inputs: string;
  /** That of all its files. */
  output: string;
  /** Each page's checksum, by the checksum of what it shows. */
  pages: Map<string, string>;
  /** The checksums of the records that Pagefind was given, in order, and of the files that it made, by path. */
  pagefind: { records: string[]; files: Map<string, string> };
  notes: string[];
}

export class LastBuild {
  /** @param record Left out, nothing is reused. */
  constructor(
    readonly out: string,
    readonly record?: BuildRecord,
  ) {}

  /** The site's files, if none has been edited or deleted since it was made. */
  filesIfUntouched(): SiteFiles | undefined {
    if (!this.record) return undefined;
    const files: SiteFiles = new Map();
    for (const file of [MANIFEST, ...readManifest(this.out)]) {
      const bytes = readPlainFile(join(this.out, file));
      if (bytes) files.set(file, entryFor(bytes));
    }
    return checksumOfFiles(files) === this.record.output ? files : undefined;
  }

  /** A file of the site, if it has this checksum. */
  read(file: string, checksum: string): Buffer | undefined {
    const bytes = readPlainFile(join(this.out, file));
    return bytes && checksumOf(bytes) === checksum ? bytes : undefined;
  }
}

export function recallBuild(out: string): BuildRecord | undefined {
  return recall({ name: ['site', resolve(out)] });
}

export function rememberBuild(out: string, record: BuildRecord): void {
  remember({ name: ['site', resolve(out)] }, record);
}

export function checksumOfFiles(files: SiteFiles): string {
  return checksumOfData([...files.keys()].sort().map((file) => [file, files.get(file)]));
}
