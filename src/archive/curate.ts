import type { SavepointRecord } from '../../plugins/remark-savepoint/record.js';
import type { Sources } from '../chats/types.js';
import type { Finding } from '../common/finding.js';
import { compareText } from '../common/order.js';
import { gather } from './gather.js';
import type { Retention } from './levels.js';
import { Masker } from './masking/masker.js';
import { maskRecord } from './masking/record.js';
import { mergeSightings } from './merge.js';
import { Filer } from './projects.js';
import { type References, resolveReferences } from './references/resolve.js';
import { select } from './select.js';
import type { Entry, Sighting } from './stages.js';
import { type PublishedText, publishText } from './text/publish.js';
import type { ArchiveSettings, ContextLevel, MaskedValue } from './types.js';

export interface CuratedSavepoint {
  entry: Entry;
  levels: Map<Sighting, ContextLevel>;
  /** Masked, and with the project that the savepoint was filed under. */
  record: SavepointRecord;
  references: References;
}

export interface Curated extends PublishedText {
  savepoints: CuratedSavepoint[];
  withheld: number;
  masked: MaskedValue[];
  findings: Finding[];
}

/** Merges, selects and masks. A site, the terminal and a collected file all get their text from here. */
export function curate(sources: Sources, settings: ArchiveSettings, retention?: Retention): Curated {
  const gathered = gather(sources, settings);
  const filer = new Filer(settings);
  const entries = mergeSightings(gathered.sightings, filer);
  const selection = select(entries, settings, filer, retention);
  const { referencesOf, findings } = resolveReferences(entries, settings, ({ id }) => selection.published.has(id));
  const masker = new Masker(settings.mask);

  const savepoints = [...selection.published.values()].map(({ entry, levels }) => {
    const references = referencesOf(entry);
    const record = { ...entry.record, project: entry.project };
    for (const field of ['supersedes', 'influence'] as const) if (references.revealing.has(field)) record[field] = null;
    return {
      entry,
      levels,
      references,
      record: maskRecord(record, (text) => masker.mask(text, entry.sightings[0].place)),
    };
  });

  const aboutCopies = entries.flatMap((entry) => entry.sightings.slice(1).flatMap((copy) => copy.findings));
  const allFindings = [
    ...gathered.findings,
    ...entries.flatMap((entry) => entry.findings),
    ...aboutCopies.filter(({ id }) => id === null),
    ...selection.findings,
    ...findings,
  ];
  return {
    savepoints,
    ...publishText(gathered.transcripts, selection, masker),
    withheld: selection.withheld.length,
    masked: masker.masked,
    findings: allFindings
      .filter(({ id }) => id === null || selection.published.has(id))
      .sort((a, b) => compareText(a.path, b.path) || (a.line ?? 0) - (b.line ?? 0)),
  };
}
