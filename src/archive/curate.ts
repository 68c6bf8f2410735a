import type { SavepointRecord } from '../../plugins/remark-savepoint/record.js';
import type { Sources } from '../chats/types.js';
import type { Finding } from '../common/finding.js';
import { compareText } from '../common/order.js';
import { applyEdits } from './edits/apply.js';
import { OldTextRemover } from './edits/old-text.js';
import { extract } from './extract/extract.js';
import { withoutWithheldWords } from './extract/inferred-headlines.js';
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

/** Edits, merges, selects and masks. A site, the terminal and a collected file all get their text from here. */
export async function curate(sources: Sources, settings: ArchiveSettings, retention?: Retention): Promise<Curated> {
  const extracted = await extract(sources, settings, retention);
  const edited = applyEdits(extracted.occurrences, settings.edits);
  const oldText = new OldTextRemover(edited.occurrences);
  const assigner = new ProjectAssigner(settings);
  const everything = mergeOccurrences(edited.occurrences, assigner);
  const selection = select(everything, settings, assigner, retention);
  const all = everything.filter((merged) => !selection.held.has(merged));
  const { referencesOf, findings } = resolveReferences(all, settings, ({ id }) => selection.published.has(id));

  const withheld = selection.withheld.flatMap(({ occurrences }) => occurrences);
  const unmasked = [...selection.published.values()].map(({ merged, levels }) => {
    const references = referencesOf(merged);
    const record = { ...withoutWithheldWords(merged, withheld), ...references.rewritten, project: merged.project };
    return { merged, levels, references, record: oldText.fromRecord(record, merged.id) };
  });
  const chosen = chooseConversations(
    extracted.conversations.map((conversation) => oldText.fromConversation(conversation)),
    selection,
  );
  const texts = [...unmasked.flatMap(({ record }) => textsOfRecord(record)), ...chosen.flatMap(textsOf)];
  const masker = await Masker.for(texts, [settings]);
  const savepoints = unmasked.map((savepoint) => ({
    ...savepoint,
    record: maskRecord(savepoint.record, (text) => masker.mask(text, savepoint.merged.occurrences[0].place)),
  }));

  const aboutCopies = all.flatMap((merged) => merged.occurrences.slice(1).flatMap((copy) => copy.findings));
  const allFindings = [
    ...extracted.findings,
    ...edited.findings,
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
      .filter(({ id, rule }) => id === null || selection.published.has(id) || rule === 'likely-example')
      .sort((a, b) => compareText(a.path, b.path) || (a.line ?? 0) - (b.line ?? 0)),
  };
}
