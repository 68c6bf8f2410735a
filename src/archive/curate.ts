import type { SavepointRecord } from '../../plugins/remark-savepoint/record.js';
import type { Finding, Place } from '../common/finding.js';
import { compareText } from '../common/order.js';
import type { StampedFile } from '../files/cache.js';
import type { Entry } from '../store/entries.js';
import { checkRules } from './choices/check-rules.js';
import { keysOfHiddenRecords, placesOfHidden } from './choices/hidden-talk.js';
import { noticesOf } from './choices/notices.js';
import { applyEdits } from './edits/apply.js';
import { OldTextRemover } from './edits/old-text.js';
import { extract } from './extract/extract.js';
import { withoutWithheldWords } from './extract/inferred-headlines.js';
import type { NamedImage } from './images/read.js';
import type { MergedSavepoint, Occurrence } from './internal-types.js';
import { Masker } from './masking/masker.js';
import { maskRecord, textsOfRecord } from './masking/record.js';
import { copiesInConflict, describeCopies } from './merge/conflicts.js';
import { mergeOccurrences } from './merge/merge.js';
import { ProjectAssigner, sourcePathOf } from './projects.js';
import { type References, resolveReferences } from './references/resolve.js';
import { withheldTitleRemover } from './references/withheld-titles.js';
import type { Retention } from './select/levels.js';
import { type Selection, select } from './select/select.js';
import type { ArchiveSettings, ContextLevel, TrailSources } from './settings.js';
import { chooseConversations, textsOf } from './text/choose.js';
import { type PublishedText, publishText } from './text/publish.js';
import type { ConflictingCopy, MaskedValue, Tally } from './types.js';

export interface CuratedSavepoint {
  merged: MergedSavepoint;
  levels: Map<Occurrence, ContextLevel>;
  /** Masked, and with the project that the savepoint was filed under. */
  record: SavepointRecord;
  references: References;
  images: NamedImage[];
}

export interface Curated extends PublishedText, Pick<Selection, 'reasons'>, Pick<Tally, 'withheld' | 'ofDeletedNotes'> {
  savepoints: CuratedSavepoint[];
  masked: MaskedValue[];
  findings: Finding[];
  conflicts: Map<string, ConflictingCopy[]>;
  learnt: Entry[];
  imageFiles: StampedFile[];
  /** The published savepoints that one replaces, whether or not it is published itself. */
  replacedBy(id: string): string[];
}

/** Edits, merges, selects and masks. A site, the terminal and a collected file all get their text from here. */
export async function curate(
  sources: TrailSources,
  settings: ArchiveSettings,
  retention?: Retention,
): Promise<Curated> {
  const extracted = extract(sources, settings);
  const binding = settings.view === 'whole' ? [] : [settings, ...settings.others];
  const occurrences = applyEdits(extracted.occurrences, binding);
  const all = mergeOccurrences(occurrences, new ProjectAssigner(settings, occurrences));
  const selection = select(all, settings, retention);
  const references = resolveReferences(selection.written, settings, ({ id }) => selection.published.has(id));

  const oldText = new OldTextRemover(occurrences);
  const withheld = selection.withheld.flatMap((merged) => merged.occurrences);
  const withoutTitles = withheldTitleRemover(selection.withheld, keysOfHiddenRecords(binding, settings.state));
  const unmasked = [...selection.published.values()].map(({ merged, levels }) => {
    const own = references.referencesOf(merged);
    const worded = withoutWithheldWords(merged, withheld, settings.infersHeadlines);
    const record = oldText.fromRecord({ ...worded, ...own.rewritten, project: merged.project }, merged.id);
    return {
      merged,
      levels,
      references: own,
      record: merged.shown.format === 'adr' ? withoutTitles(record, sourcePathOf(merged.shown) ?? '') : record,
    };
  });
  const chosen = chooseConversations(
    extracted.conversations.map((conversation) => oldText.fromConversation(conversation)),
    selection,
    placesOfHidden(extracted.conversations, settings, all),
  );

  // An assistant is shown no pictures.
  const illustrated = unmasked.filter(
    ({ merged, record }) => merged.shown.format === 'adr' && record.body?.includes('![') && !settings.served,
  );
  const images =
    illustrated.length > 0 ? await (await import('./images/read.js')).readImages(illustrated, settings) : null;

  const disputed = (settings.view === 'owner' ? unmasked : [])
    .map(({ merged }) => ({ id: merged.id, copies: copiesInConflict(merged, occurrences) }))
    .filter(({ copies }) => copies.length > 0);

  const texts = [
    ...[...unmasked, ...disputed.flatMap(({ copies }) => copies)].flatMap(({ record }) => textsOfRecord(record)),
    ...chosen.flatMap(textsOf),
    ...(images?.texts ?? []),
  ];
  const masker = await Masker.for(texts, settings.view === 'whole' ? [{ mask: [], unmask: settings.unmask }] : binding);
  // What a collected file already holds goes to the store as it is, since a mask may be wrong.
  const isStored = ({ path }: Place) => settings.view === 'whole' && sources.collectedFiles.includes(path ?? '');
  const mask = (text: string, place: Place) => (isStored(place) ? text : masker.mask(text, place));
  const savepoints = unmasked.map((savepoint) => {
    const { id, occurrences } = savepoint.merged;
    const maskOwn = (text: string) => mask(text, occurrences[0].place);
    const record = maskRecord(savepoint.record, maskOwn);
    return { ...savepoint, record, images: images?.publishedWith(id, record.body ?? '', maskOwn) ?? [] };
  });
  const maskAt = (record: SavepointRecord, place: Place) => maskRecord(record, (text) => mask(text, place));
  const conflicts = new Map(disputed.map(({ id, copies }) => [id, describeCopies(copies, maskAt)]));
  const text = publishText(chosen, selection, { mask });

  const { masked } = masker;
  const outcome = {
    all,
    selection,
    masked,
    usedGlobs: sources.found.usedGlobs,
    texts: () => publishedTexts(savepoints, text),
  };
  const checked = settings.view === 'public' ? checkRules(outcome, settings) : { findings: [], learnt: [] };
  const findings = [
    ...extracted.findings,
    ...findingsOf(all, selection),
    ...checked.findings,
    ...references.findings,
    ...(images?.findings ?? []),
  ];
  return {
    savepoints,
    ...text,
    reasons: selection.reasons,
    withheld: selection.withheld.length,
    ofDeletedNotes: savepoints.flatMap(({ merged: { id }, record: { headline } }) =>
      extracted.ofDeletedNotes.has(id) ? [{ id, headline }] : [],
    ),
    masked,
    conflicts,
    findings: findings
      .filter(({ id, rule }) => id === null || selection.published.has(id) || rule === 'likely-example')
      .sort((a, b) => compareText(a.path, b.path) || (a.line ?? 0) - (b.line ?? 0)),
    replacedBy: (id) =>
      all
        .flatMap((merged) => (merged.id === id ? references.referencesOf(merged).statedLinks : []))
        .flatMap(({ type, to }) => (type === 'revises' && to ? [to] : [])),
    imageFiles: images?.files ?? [],
    learnt: [...extracted.learnt, ...checked.learnt],
  };
}

function findingsOf(all: MergedSavepoint[], { written, reasons, findings }: Selection): Finding[] {
  const listed = written.filter(({ id }) => reasons.get(id) !== 'unlisted');
  const aboutCopies = listed.flatMap((merged) => merged.occurrences.slice(1).flatMap((copy) => copy.findings));
  return [
    ...listed.flatMap((merged) => merged.findings),
    ...aboutCopies.filter(({ id }) => id === null),
    ...findings,
    ...all.flatMap((merged) => noticesOf(merged, reasons.get(merged.id))),
  ];
}

function publishedTexts(savepoints: CuratedSavepoint[], { conversations }: PublishedText): string[] {
  const parts = conversations.flatMap(({ messages }) => messages.flatMap((message) => message.parts ?? []));
  return [
    ...savepoints.flatMap(({ record }) => textsOfRecord(record)),
    ...conversations.flatMap(({ title }) => title ?? []),
    ...parts.flatMap((part) => ('text' in part ? part.text : [])),
  ];
}
