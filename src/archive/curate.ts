import type { SavepointRecord } from '../../plugins/remark-savepoint/record.js';
import type { Sources } from '../chats/types.js';
import type { Finding } from '../common/finding.js';
import { compareText } from '../common/order.js';
import { extract } from './extract/extract.js';
import type { MergedSavepoint, Occurrence } from './internal-types.js';
import { Masker } from './masking/masker.js';
import { maskRecord, textsOfRecord } from './masking/record.js';
import { mergeOccurrences } from './merge/merge.js';
import { ProjectAssigner } from './projects.js';
import { type References, resolveReferences } from './references/resolve.js';
import type { Retention } from './select/levels.js';
import { select } from './select/select.js';
import { chooseConversations, textsOf } from './text/choose.js';
import { type PublishedText, publishText } from './text/publish.js';
import type { ArchiveSettings, ContextLevel, MaskedValue } from './types.js';

export interface CuratedSavepoint {
  merged: MergedSavepoint;
  levels: Map<Occurrence, ContextLevel>;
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
export async function curate(sources: Sources, settings: ArchiveSettings, retention?: Retention): Promise<Curated> {
  const extracted = extract(sources, settings);
  const assigner = new ProjectAssigner(settings);
  const all = mergeOccurrences(extracted.occurrences, assigner);
  const selection = select(all, settings, assigner, retention);
  const { referencesOf, findings } = resolveReferences(all, settings, ({ id }) => selection.published.has(id));
  const chosen = chooseConversations(extracted.conversations, selection);
  const texts = [...selection.published.values()].flatMap(({ merged }) => textsOfRecord(merged.record));
  const masker = await Masker.for([...texts, ...chosen.flatMap(textsOf)], settings.mask);

  const savepoints = [...selection.published.values()].map(({ merged, levels }) => {
    const references = referencesOf(merged);
    const record = { ...merged.record, project: merged.project };
    for (const field of ['supersedes', 'influence'] as const) if (references.revealing.has(field)) record[field] = null;
    return {
      merged,
      levels,
      references,
      record: maskRecord(record, (text) => masker.mask(text, merged.occurrences[0].place)),
    };
  });

  const aboutCopies = all.flatMap((merged) => merged.occurrences.slice(1).flatMap((copy) => copy.findings));
  const allFindings = [
    ...extracted.findings,
    ...all.flatMap((merged) => merged.findings),
    ...aboutCopies.filter(({ id }) => id === null),
    ...selection.findings,
    ...findings,
  ];
  return {
    savepoints,
    ...publishText(chosen, selection, masker),
    withheld: selection.withheld.length,
    masked: masker.masked,
    findings: allFindings
      .filter(({ id }) => id === null || selection.published.has(id))
      .sort((a, b) => compareText(a.path, b.path) || (a.line ?? 0) - (b.line ?? 0)),
  };
}
