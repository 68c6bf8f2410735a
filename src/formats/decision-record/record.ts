// Reads one document as a record. Whether it is one may depend on its folder, which is settled later.
import { spanAt } from '../../../plugins/remark-savepoint/syntax.js';
import { stringOf } from '../../common/json.js';
import { type ParsedText, parseText } from '../../tags/parse-text.js';
import { unseenSpans, without } from '../../tags/unseen.js';
import type { DecisionRecord } from '../types.js';
import { dateOf } from './dates.js';
import { type Field, fieldsIn, valuesOf } from './fields.js';
import { imagesInOtherSyntax } from './images.js';
import { labelOf } from './labels.js';
import { linksIn } from './links.js';
import { plainText, type RecordSection, sectionsOf, subsectionsOf, summaryOf } from './sections.js';
import { meaningOf, statusAmong } from './status.js';
import { isPlaceholder, titleOf } from './title.js';

/** A bare date and a bare "Accepted" at its top, which a savepoint's page has other places for. */
const PREFACE = /^(?:Date: *\d{4}-\d\d-\d\d\s*\n)?(?:#+ Status\s+Accepted\s*\n(?=#))?/;

/** GitLab and others put a table of contents here, and a record's page has its own. */
const CONTENTS_MARK = /^\[(?:\[_TOC_\]|TOC)\][ \t]*\n+/m;

export type FrontMatter = [name: string, value: string][];

/** @param name Of its file, without the ending. */
export function recordIn(parsed: ParsedText, front: FrontMatter, name: string): DecisionRecord {
  const sections = sectionsOf(parsed);
  const fields = fieldsIn(front, sections);
  const { title, number, status: marked, span } = titleOf(sections, valuesOf(fields, 'title'), name);
  const others = sections.filter(({ contentStart }) => contentStart !== span?.end);
  const status = statusAmong([...(marked ? [marked] : []), ...valuesOf(fields, 'status')]) ?? loggedStatus(fields);
  const isEmpty = parsed.text.trim() === '' && front.length === 0;
  const isTemplate = isPlaceholder(title) || explainsFormat(fields);
  return {
    title,
    number,
    ...dateOf(fields),
    status,
    decision: summaryOf(gistOf(others, fields)),
    keywords: plainText(valuesOf(fields, 'tags')[0] ?? '')
      .split(/\s*[,、，]\s*/)
      .filter(Boolean),
    body: without(parsed.text, [...unseenSpans(parsed), ...imagesInOtherSyntax(parsed), ...(span ? [span] : [])])
      .replace(CONTENTS_MARK, '')
      .trim()
      .replace(PREFACE, ''),
    links: linksIn([
      ...valuesOf(fields, 'status'),
      ...fields.filter(({ label }) => label === 'relation').map(asSentence),
      ...sections.map(({ text }) => text),
    ]),
    form: isEmpty ? 'empty' : isTemplate ? 'template' : formOf(fields, others, status),
    hasContextAndDecision: fields.some(({ label }) => label === 'context') && fields.some(isNamedDecision),
  };
}

export function frontMatterOf(data: Record<string, unknown> = {}): FrontMatter {
  const textOf = (value: unknown) =>
    [value].flat(2).flatMap((one) => stringOf(one) ?? (typeof one === 'number' ? String(one) : []));
  return Object.entries(data).map(([name, value]) => [name, textOf(value).join(', ')]);
}

/** The text without its front matter, its comments and its tags. */
export function publishable(parsed: ParsedText, path: string): ParsedText {
  const { text, tags, skipped, comments, inlineCode, frontMatter } = parsed;
  const rest = without(text, [
    { start: 0, end: frontMatter?.end ?? 0 },
    ...comments,
    ...tags.map(({ outer }) => outer),
    ...skipped.filter(({ start }) => !spanAt(inlineCode, start)),
  ]);
  return rest === text ? parsed : parseText(rest, path);
}

/** The text of its decision, or failing that of its first section that holds no fields. */
function gistOf(sections: RecordSection[], fields: Field[]): string[] {
  const textsOf = (section: RecordSection) => subsectionsOf(section, sections).map(({ text }) => text);
  const decision = sections.find(({ title }) => labelOf(title) === 'decision');
  if (decision) return textsOf(decision);
  const stated = valuesOf(fields, 'decision').slice(0, 1);
  const isProse = ({ title }: RecordSection) =>
    /^(?:summary|abstract|overview)$/i.test(title) || (title !== '' && (labelOf(title) ?? 'context') === 'context');
  return stated.length > 0 ? stated : sections.filter(isProse).slice(0, 1).flatMap(textsOf);
}

/** From a changelog whose entries are steps, as in "Approved (2024-03-01)". */
function loggedStatus(fields: Field[]): string | null {
  const entries = valuesOf(fields, 'changelog').flatMap((log) => log.split('\n').map(plainText));
  const steps = entries.flatMap((entry) => /^\P{L}*(\p{L}+)\P{L}*$/u.exec(entry)?.[1] ?? []).filter(meaningOf);
  // Many a log opens with "Draft" and never notes the acceptance.
  return steps.every((step) => /^draft/i.test(step)) ? null : statusAmong([steps.join('\n\n')]);
}

/** A guide to writing records lists the statuses to choose from, and has no date. */
function explainsFormat(fields: Field[]): boolean {
  const choices = (value: string) => value.split(/[,(|/)]/).filter((part) => meaningOf(part.trim())).length;
  const [status = '', date = ''] = [valuesOf(fields, 'status')[0], valuesOf(fields, 'date')[0]];
  return valuesOf(fields, 'title').length > 0 && date !== '' && !/\d/.test(date) && choices(status) >= 3;
}

/** A plan or a report has a "Proposal" or an "Outcome" too. */
function isNamedDecision({ label, name }: Field): boolean {
  return label === 'decision' && (/decision /i.test(name) || !/proposal|outcome$/i.test(name));
}

function asSentence({ name, value }: Field): string {
  return `${name.replace(/[^\p{L}]+/gu, ' ').trim()} ${value.replace(/^\s*[-*+] /gm, '').replace(/\s*\n\s*/g, ', ')}`;
}

function formOf(fields: Field[], sections: RecordSection[], status: string | null): DecisionRecord['form'] {
  const labels = new Set([...fields.map(({ label }) => label), ...sections.map(({ title }) => labelOf(title))]);
  const hasStatus = meaningOf(status ?? '') !== undefined;
  if (labels.has('meeting') && !hasStatus) return 'other';
  const [decides, explains] = [labels.has('decision'), labels.has('context')];
  if (decides && (hasStatus || (explains && labels.has('consequences')))) return 'record';
  // A section of that name may be about some program's status.
  const statesStatus = hasStatus || (status !== null && status.split(' ').length <= 2);
  return [decides, explains, statesStatus].filter(Boolean).length >= 2 ? 'like-record' : 'other';
}
