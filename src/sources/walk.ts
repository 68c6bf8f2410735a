import { realpathSync, type Stats, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { errorCode, TrailError } from '../common/errors.js';
import type { Finding } from '../common/finding.js';
import type { Exclusions } from './exclude.js';
import { type Listing, notAFile, type SourceFile, sourceFile } from './listing.js';
import { sourceFinding, unreadable } from './rules.js';

export interface Folders {
  list(folder: string): Listing;
  /** Told of each folder that holds a file or link which was reached on its own, and not by listing. */
  passThrough?(folder: string): void;
}

export interface Walk {
  files: SourceFile[];
  findings: Finding[];
}

/** Finds each file once. Links are followed last, so a file is known by its own path wherever it has one. */
export function walk(paths: string[], excluded: Exclusions | null, folders: Folders): Walk {
  const walker = new Walker(excluded, folders);
  for (const path of paths.toSorted()) walker.visitSource(path);
  walker.followLinks();
  return walker.finish();
}

class Walker {
  private readonly files: SourceFile[] = [];
  private readonly findings: Finding[] = [];
  private readonly links: { path: string; source: string }[] = [];
  /** The path by which each folder was listed, by its real path. */
  private readonly listed = new Map<string, string>();
  /** Files reached on their own, by their real paths. */
  private readonly singles = new Map<string, SourceFile>();

  constructor(
    private readonly excluded: Exclusions | null,
    private readonly folders: Folders,
  ) {}

  visitSource(path: string): void {
    try {
      this.visit(path, path);
    } catch (error) {
      if (!isMissing(error)) this.findings.push(unreadable(path, error));
      else throw new TrailError(`There is no file or folder at ${path}.`, 'Check its spelling, or pass another path.');
    }
  }

  followLinks(): void {
    for (const { path, source } of this.links) {
      try {
        this.visit(path, source);
      } catch (error) {
        const broken = sourceFinding('broken-link', 'This link leads nowhere, or back to itself.', { path });
        this.findings.push(isMissing(error) || errorCode(error) === 'ELOOP' ? broken : unreadable(path, error));
      }
    }
  }

  finish(): Walk {
    const { files, findings } = this;
    if (this.singles.size === 0) return { files, findings };
    const byPath = new Map(files.map((file) => [file.path, file]));
    for (const [real, file] of this.singles) {
      const path = join(this.listed.get(dirname(real)) ?? '', basename(real));
      if (!byPath.has(path)) byPath.set(file.path, file);
      else if (file.isNamed) byPath.set(path, { ...file, path });
    }
    return { files: [...byPath.values()], findings };
  }

  private visit(path: string, source: string): void {
    if (this.excluded?.covers(path, source)) return;
    const stats = statSync(path);
    // A pipe from the shell has no real path.
    const real = stats.isFIFO() ? path : realpathSync(path);
    // A link must not be a way round an exclusion.
    if (real !== path && this.excluded?.covers(real, source)) return;
    if (stats.isDirectory()) this.visitFolder(path, real, source);
    else this.visitFile(path, real, stats, path === source);
  }

  private visitFile(path: string, real: string, stats: Stats, isNamed: boolean): void {
    this.folders.passThrough?.(dirname(real));
    if (!stats.isFile()) this.findings.push(notAFile(path));
    else if (!this.singles.has(real)) this.singles.set(real, sourceFile(path, stats, isNamed, Date.now()));
  }

  private visitFolder(folder: string, real: string, source: string): void {
    if (this.listed.has(real)) return;
    this.listed.set(real, folder);
    const { files, folders, links, findings } = this.folders.list(folder);
    const isIncluded = (path: string | null) => path === null || !this.excluded?.matches(path, source);
    for (const file of files) if (isIncluded(file.path)) this.files.push(file);
    for (const finding of findings) if (isIncluded(finding.path)) this.findings.push(finding);
    for (const path of links) this.links.push({ path, source });
    for (const path of folders) if (isIncluded(path)) this.visitFolder(path, join(real, basename(path)), source);
  }
}

function isMissing(error: unknown): boolean {
  return errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR';
}
