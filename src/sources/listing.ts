import { readdirSync, type Stats, statSync } from 'node:fs';
import { sep } from 'node:path';
import type { Finding } from '../common/finding.js';
import { OUTPUT_MARKER } from '../common/paths.js';
import type { FileToRead } from './reading.js';
import { sourceFinding, unreadable } from './rules.js';
import { stampOf } from './stamp.js';

export interface SourceFile extends FileToRead {
  stamp: number;
}

/** What one folder holds, as paths in a fixed order. */
export interface Listing {
  files: SourceFile[];
  folders: string[];
  links: string[];
  findings: Finding[];
}

const NEVER_READ = new Set(['.git', 'node_modules']);

/** Stamping 60,000 files takes a tenth of a run, and only what remembers files needs it. */
export function listFolder(folder: string, isStamped = true): Listing {
  const listing: Listing = { files: [], folders: [], links: [], findings: [] };
  const prefix = folder.endsWith(sep) ? folder : folder + sep;
  const now = Date.now();
  try {
    const entries = readdirSync(folder, { withFileTypes: true });
    if (entries.some((entry) => entry.name === OUTPUT_MARKER && !entry.isDirectory())) return listing;
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = prefix + entry.name;
      if (NEVER_READ.has(entry.name)) continue;
      if (entry.isDirectory()) listing.folders.push(path);
      else if (entry.isSymbolicLink()) listing.links.push(path);
      else if (isStamped || !entry.isFile()) addFile(path, listing, now);
      else listing.files.push({ path, isNamed: false, size: Number.NaN, stamp: Number.NaN });
    }
  } catch (error) {
    listing.findings.push(unreadable(folder, error));
  }
  return listing;
}

export function sourceFile(path: string, stats: Stats, isNamed: boolean, now: number): SourceFile {
  return { path, isNamed, size: stats.size, stamp: stampOf(stats, isNamed, now) };
}

export function notAFile(path: string): Finding {
  return sourceFinding('not-a-file', 'It is a pipe, socket or device, so it was not read.', { path });
}

function addFile(path: string, { files, findings }: Listing, now: number): void {
  try {
    const stats = statSync(path);
    if (stats.isFile()) files.push(sourceFile(path, stats, false, now));
    else findings.push(notAFile(path));
  } catch (error) {
    findings.push(unreadable(path, error));
  }
}
