// Finds a record's fields, in whatever layout they stand.
import { type Label, labelOf } from './labels.js';
import { type RecordSection, subsectionsOf } from './sections.js';

export interface Field {
  label: Label | undefined;
  /** The label as it is written. */
  name: string;
  value: string;
}

const RULE_ROW = /^[\s|:]*-[\s|:-]*$/;
const LABELLED = /^([^:：[\]]{1,40}?)\s*[:：](?!\/\/)[*_]*\s*(.*)$/s;
const BOLD_LABEL = /^[-*+>\s]*(?:\*\*|__)([^*_]{1,40})(?:\*\*|__)\s*(?:[-–—] )?(.*)$/;
/** A date needs no colon to be told from its label. */
const BEFORE_DATE = /^([^\d:：]{1,30}?)\s(\d[\d./-]{7,9})\W*$/;
/** Before another field on the same line. */
const BETWEEN_FIELDS =
  /(?:\s*[|｜·•]\s*|<br ?\/?>|[,;.]\s+|\s[-–—/]\s|\s{2,}|\u3000)(?=[*_]*\p{L}[\p{L} ]{0,24}[*_]* ?[:：])|(?<=[^\s*+>-])\s+(?=\*\*[^*]{1,25}(?:[:：]\*\*|\*\*[:：]))|(?<=[\p{L}\d*])(?<!Decision|Approval|Creation|ADR|Current) (?=(?:Date|Status):)/u;

/** Those that count most come first: front matter, what stands above the text, sections, and then closing remarks. */
export function fieldsIn(front: [string, string][], sections: RecordSection[]): Field[] {
  const labels = sections.map(({ title }) => labelOf(title));
  const firstText = labels.findIndex((label) => label === 'context' || label === 'decision');
  const head = sections.slice(0, Math.max(1, firstText === -1 ? 2 : Math.min(firstText, 4)));
  const asides = sections.filter(
    (_, at) => labels[at] === 'status' || labels[at] === 'aside' || at === sections.length - 1,
  );
  const ofSections = sections.flatMap((section, at) => {
    const label = labels[at];
    if (!label) return fieldsInLine(section.title);
    const own = label === 'changelog' || section.text.trim() === '' ? subsectionsOf(section, sections) : [section];
    const texts = own.map(({ title, text }, depth) => (depth > 0 ? `${title}\n${text}` : text));
    return fieldOf(section.title, texts.join('\n'));
  });
  return [
    ...front.map(([name, value]) => fieldOf(name, value)),
    ...head.flatMap(({ text }) => fieldsInText(text)),
    ...ofSections,
    ...asides
      .filter((section) => !head.includes(section))
      // A design document may end with a list of several decisions, each under a small heading.
      .flatMap(({ text, level }) => fieldsInText(text).filter(({ label }) => label !== 'decision' || level < 3)),
    ...head.flatMap(({ text }) => unlabelledDatesIn(text)),
  ].filter(({ label, value }) => label && value !== '');
}

export function valuesOf(fields: Field[], label: Label): string[] {
  return fields.filter((field) => field.label === label).map(({ value }) => value);
}

function fieldOf(name: string, value: string): Field {
  return { label: labelOf(name), name, value: value.trim() };
}

/** What may be a date above the text: a short line, or the opening of what follows a label that is not known. */
function unlabelledDatesIn(text: string): Field[] {
  return text.split('\n').flatMap((line) => {
    const value = line.length <= 50 ? line : /^[^:：]{1,30}[:：].{1,25}\d{4}(?!\d)/.exec(line)?.[0];
    if (!value || !/\d/.test(value) || /https?:|\/\/|\]\(|\||super[sc]ed|deprecat|replac/i.test(value)) return [];
    return fieldsInLine(line).length > 0 ? [] : { label: 'updated', name: '', value };
  });
}

function fieldsInText(text: string): Field[] {
  const blocks = text.split(/\n\s*\n/).map((block) => block.split('\n').filter((line) => line.trim() !== ''));
  return blocks.flatMap((lines, index) => {
    const rule = lines.findIndex((line) => line.includes('|') && RULE_ROW.test(line));
    const tableStart = rule === -1 ? lines.length : Math.max(0, rule - 1);
    const inLines = lines.slice(0, tableStart).flatMap((line, at) => {
      if (line.trim().startsWith('|')) return fieldsInTable([line]);
      const following = () => (at + 1 < lines.length ? lines.slice(at + 1) : (blocks[index + 1] ?? []));
      return fieldsInLine(line).map((field) => (field.value ? field : { ...field, value: valueBelow(following()) }));
    });
    return [...inLines, ...fieldsInTable(lines.slice(tableStart))];
  });
}

function fieldsInLine(line: string): Field[] {
  const pieces = /[:：]/.test(line) ? line.split(BETWEEN_FIELDS) : [line];
  return pieces.flatMap((piece) => {
    const fields = [LABELLED, BOLD_LABEL, BEFORE_DATE].map((pattern) => {
      const [, name = '', value = ''] = pattern.exec(piece) ?? [];
      return fieldOf(name, value.replace(/\\$/, ''));
    });
    return fields.find(({ label }) => label) ?? [];
  });
}

/** The lines under a label that has nothing beside it, up to the next label. */
function valueBelow(lines: string[]): string {
  const next = lines.findIndex((line) => LABELLED.test(line) || fieldsInLine(line).length > 0);
  return lines.slice(0, next === -1 ? undefined : next).join('\n');
}

/** Its labels run down its first column, or along its first row. */
function fieldsInTable(lines: string[]): Field[] {
  const rows = lines
    .filter((line) => !RULE_ROW.test(line))
    .map((line) => line.replace(/^\s*\||\|\s*$/g, '').split(/(?<!\\)\|/))
    .filter((cells) => cells.some((cell) => cell.trim() !== ''));
  const [header = [], ...body] = rows;
  const byRows = rows.map(([name = '', value = '']) => fieldOf(name, value));
  const byColumns = header.map((name, at) => fieldOf(name, body.map((cells) => cells[at] ?? '').join('\n')));
  const known = (fields: Field[]) => fields.filter(({ label, value }) => label && !isColumnLabel(value));
  const isByColumns = body.length > 0 && (header.length > 2 || header.slice(1).some(isColumnLabel));
  if (!isByColumns || known(byRows).length > known(byColumns).length) return byRows;
  // Several rows are a history, or else a list of other things, whose statuses are not the record's.
  const dates = byColumns.filter(({ label }) => label === 'date');
  return body.length === 1 ? byColumns : dates.map((field) => ({ ...field, label: 'changelog' }));
}

function isColumnLabel(cell: string): boolean {
  return labelOf(cell) !== undefined && !/^\W*(?:accepted|approved|decided|proposed)/i.test(cell);
}
