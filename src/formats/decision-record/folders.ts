// Settles what one file cannot say alone: whether it is a record, and whether its dates put the day first.
import { basename, dirname } from 'node:path';
import type { Finding } from '../../common/finding.js';
import { groupBy } from '../../common/group.js';
import { memoize } from '../../common/memoize.js';
import {
  isFiledAsRecord,
  isNumbered,
  isOtherFolder,
  isRecordsFolder,
  markupOf,
  numberInName,
  recordNameOf,
  recordPathOf,
  skippedAs,
} from '../../files/record-names.js';
import { sourceFinding } from '../../files/rules.js';
import type { SourceFile } from '../../files/types.js';
import type { DecisionRecord } from '../types.js';

/** A document that was read as a record, and may be none. */
interface Candidate {
  record: DecisionRecord;
  path: string;
}

/** What records show or are drawn with, and the files that tools hide. */
const ACCESSORY = /^\.|\.(?:png|jpe?g|gif|svg|webp|avif|drawio|excalidraw|puml|mmd)$/i;

/** Longer than a chapter's, and no year. */
const SERIAL_NUMBER = /^\D*(?!(?:19|20)\d\d)\d{3}/;

/** The candidates that are records, with the dates that their neighbours settle. */
export function settleRecords<One extends Candidate>(candidates: One[]): One[] {
  return [...byFolder(candidates)].flatMap(([folder, inFolder]) => {
    const isOfRecords = isFolderOfRecords(folder, inFolder);
    const records = isOtherFolder(folder) ? [] : inFolder.filter((one) => isRecord(one, isOfRecords));
    const [order, rival] = new Set(records.flatMap(({ record }) => record.dateOrder ?? []));
    return records.map((one) => {
      const date = order && !rival && one.record.datesByOrder?.[order];
      return date ? { ...one, record: { ...one.record, date, dateDoubt: undefined } } : one;
    });
  });
}

/** Says of each other file in a folder of records why it is none. */
export function findingsAboutOthers(candidates: Candidate[], settled: Candidate[], files: SourceFile[]): Finding[] {
  const records = new Set(settled.map(({ path }) => path));
  const forms = new Map(candidates.map(({ path, record }) => [path, record.form]));
  const folders = byFolder(candidates);
  const holdsRecords = memoize(
    (folder: string) => isRecordsFolder(folder) || isFolderOfRecords(folder, folders.get(folder) ?? []),
  );
  return files.flatMap(({ path, isOldCopy, isHistory }) => {
    if (isOldCopy || isHistory || !holdsRecords(dirname(path))) return [];
    return records.has(path) || ACCESSORY.test(basename(path)) ? [] : whyNot(path, forms.get(path));
  });
}

function byFolder<One extends Candidate>(candidates: One[]): Map<string, One[]> {
  return groupBy(candidates, ({ path }) => dirname(recordPathOf(path)));
}

/** By its name, or because most of its numbered documents are written as records. */
function isFolderOfRecords(folder: string, candidates: Candidate[]): boolean {
  const numbered = candidates.filter(({ path }) => hasNumber(path));
  const written = numbered.filter(({ record }) => record.form === 'record');
  const isFiled = candidates.filter(({ path }) => isFiledAsRecord(path)).length * 2 > numbered.length;
  return !isOtherFolder(folder) && (isFiled || written.length * 2 > numbered.length);
}

function isRecord({ record, path }: Candidate, isAmongRecords: boolean): boolean {
  const { form, status, date, dateDoubt, hasContextAndDecision, former } = record;
  const name = recordNameOf(path);
  if (form === 'template' || form === 'empty') return false;
  // A program's template has a placeholder for its date, and no number.
  const isFilledIn = hasContextAndDecision && (status !== null || date !== null || isFiledAsRecord(path));
  const standsAlone = dateDoubt !== 'unread' && (isFilledIn || former !== undefined);
  if (form === 'record') return isAmongRecords || isNumbered(name) || standsAlone;
  if (form === 'like-record')
    return (
      isAmongRecords || isFiledAsRecord(path) || (hasNumber(path) && (former !== undefined || SERIAL_NUMBER.test(name)))
    );
  return isNumbered(name) && (isFiledAsRecord(path) || (isAmongRecords && hasNumber(path)));
}

function hasNumber(path: string): boolean {
  return numberInName(recordNameOf(path)) !== null;
}

function whyNot(path: string, form: DecisionRecord['form'] | undefined): Finding[] {
  const notRecord = (message: string) => [sourceFinding('not-a-record', message, { path })];
  const skipped = form === 'template' ? 'a template' : form === 'empty' ? form : skippedAs(path);
  if (skipped) return notRecord(`It is ${skipped}, so it is no decision record.`);
  if (form || !isNumbered(recordNameOf(path)))
    return notRecord('It has no number, and is not written as a decision record.');
  // The reader has said why it could not read such a file.
  if (markupOf(path)) return [];
  return [
    sourceFinding('unread-record', 'It is numbered, but is not Markdown, AsciiDoc or reStructuredText.', { path }),
  ];
}
