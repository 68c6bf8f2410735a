// Whole results in the cache. One serves every command that asks for its context level, from any working folder.
import { readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { ArchiveSettings, FoundInTrail } from '../archive/settings.js';
import type { Archive } from '../archive/types.js';
import type { Inputs } from '../chats/read-found.js';
import { checksumOf } from '../common/checksum.js';
import { attempt } from '../common/errors.js';
import { displayPath } from '../common/paths.js';
import type { Settings } from '../config/settings.js';
import { type CacheKey, recall, remember, type StampedFile } from '../files/cache.js';
import { readSideFile } from '../files/open.js';
import { stampOf, stampOrAbsence } from '../files/stamp.js';
import { type Entry, latestOf } from '../store/entries.js';
import { ORIGINALS, storesOf } from '../store/location.js';
import type { Trail } from '../trail/types.js';
import { stateOf } from './archive-settings.js';

export interface Result {
  archive: Archive;
  /** Left out when a model linked it, since the cache would not see the model change. */
  linked?: { trail: Trail; hasThreads: boolean } | undefined;
  inputs: Inputs | undefined;
}

/** Their messages name a path as it is seen from the working folder. Each stops a build, and so is soon mended. */
const UNCACHED_RULES = ['missing-secret-rules', 'likely-misspelt-rule'];

export class CachedSnapshots {
  readonly #settings: Settings;
  readonly #wanted: ArchiveSettings;
  /** What was taken out of a collected file is read back in, until it is pruned. */
  readonly #originals: StampedFile[];
  /** Undefined when the cache is off, or a file is too fresh to be trusted. */
  readonly #filesChecksum: string | undefined;

  constructor(found: FoundInTrail, settings: Settings, wanted: ArchiveSettings) {
    [this.#settings, this.#wanted] = [settings, wanted];
    this.#originals = originalsOf(settings.root);
    this.#filesChecksum = settings.cache ? checksumOfFiles(found, this.#originals) : undefined;
  }

  recall(level?: Pick<ArchiveSettings, 'context' | 'infersHeadlines'>): Result | undefined {
    const stored =
      this.#filesChecksum && recall<Result & { folder: string }>(this.#keyOf({ ...this.#wanted, ...level }));
    if (!stored || stored.inputs?.sideFiles.some(([path, text]) => readSideFile(path) !== text)) return undefined;
    if (stored.archive.imageFiles.some(({ path, stamp }) => stampOrAbsence(path) !== stamp)) return undefined;
    if (stored.folder !== process.cwd()) displayPathsAgain(stored.archive, stored.folder);
    return stored;
  }

  /** For a command that shows no excerpt: another level's result, if its savepoints and findings must be the same. */
  recallHeadlines(): Result | undefined {
    const { infersHeadlines, others } = this.#wanted;
    if (!infersHeadlines) return undefined;
    const tagsOnly = this.recall({ context: 'none', infersHeadlines: false });
    if (tagsOnly?.archive.savepoints.every(({ headlineIsDerived }) => !headlineIsDerived)) return tagsOnly;

    // That such a mask has matched in an excerpt is not remembered, so without excerpts it may seem misspelt.
    if (others.some(({ scope, mask }) => scope && mask.length > 0)) return undefined;
    for (const context of ['excerpt', 'full'] as const) {
      const fuller = this.recall({ context, infersHeadlines });
      if (fuller && !hasCredentialInTag(fuller.archive)) return { ...fuller, archive: withoutText(fuller.archive) };
    }
    return undefined;
  }

  /**
   * To be called once the reading has been learnt from. A reading that knew what this one learnt would give the same
   * result, so it is stored for the state as it is now, unless something else has changed that state too.
   */
  remember({ archive, linked, inputs }: Result): void {
    if (!this.#filesChecksum || !inputs || archive.findings.some(({ rule }) => UNCACHED_RULES.includes(rule))) return;
    const state = stateOf(this.#wanted);
    if (textOf(latestOf(state)) !== textOf(latestOf([...this.#wanted.state, ...archive.learnt]))) return;
    const value = { archive, linked, inputs, folder: process.cwd() };
    const images = archive.imageFiles.filter(({ stamp }) => stamp !== 0);
    remember(this.#keyOf({ ...this.#wanted, state }), value, [...inputs.quoted, ...this.#originals, ...images]);
  }

  /** Masking depends on the home folder. */
  #keyOf({ state, ...forArchive }: ArchiveSettings): CacheKey {
    const { families, unthreaded } = this.#settings;
    return {
      name: ['snapshot', forArchive, families, unthreaded, homedir()],
      version: `${this.#filesChecksum} ${checksumOf(textOf(state))}`,
    };
  }
}

function checksumOfFiles({ files, ...rest }: FoundInTrail, originals: StampedFile[]): string | undefined {
  const all = originals.concat(files);
  const stamps = new Float64Array(all.map(({ stamp }) => stamp));
  if (stamps.includes(Number.NaN)) return undefined;
  const restored = files.filter(({ content }) => content !== undefined);
  return checksumOf(all.map(({ path }) => path).join('\0'), stamps, JSON.stringify([rest, restored]));
}

function originalsOf(root: string): StampedFile[] {
  return storesOf(root)
    .map((store) => join(store, ORIGINALS))
    .flatMap((folder) => (attempt(() => readdirSync(folder)) ?? []).map((name) => join(folder, name)))
    .map((path) => ({ path, stamp: stampOf(path) }));
}

function textOf(state: Entry[]): string {
  return state
    .map((entry) => JSON.stringify(entry))
    .sort()
    .join('\n');
}

/** The trail's savepoints share these places with the archive's. */
function displayPathsAgain({ savepoints, findings, tally }: Archive, earlierFolder: string): void {
  for (const place of [...savepoints.flatMap(({ sources }) => sources), ...findings, ...tally.masked]) {
    place.path &&= displayPath(resolve(earlierFolder, place.path));
  }
}

/** A credential that is recognised in an excerpt is masked in the tags too. */
function hasCredentialInTag({ savepoints, tally }: Archive): boolean {
  const places = new Set(savepoints.map(({ sources: [first] }) => `${first?.path}:${first?.line}`));
  return tally.masked.some(({ kind, path, line }) => kind === 'credential' && places.has(`${path}:${line}`));
}

function withoutText(archive: Archive): Archive {
  return { ...archive, context: 'none', conversations: new Map(), movedMessages: new Map(), excerpts: new Map() };
}
