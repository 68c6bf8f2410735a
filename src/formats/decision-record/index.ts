// Architecture decision records, in Nygard's layout, MADR's and log4brains'.
import { basename, dirname } from 'node:path';
import { readTimestamp, spanAt } from '../../../plugins/remark-savepoint/syntax.js';
import { stringOf } from '../../common/json.js';
import { formerRecord } from '../../migrations/former-readings.js';
import { type ParsedText, parseText } from '../../tags/parse-text.js';
import { unseenSpans, without } from '../../tags/unseen.js';
import { describeDocument, logsInDocument } from '../shared/document.js';
import { marksAt } from '../shared/messages.js';
import { readProse } from '../shared/prose.js';
import type { DecisionRecord, Log, TextFormat } from '../types.js';
import { linksIn } from './links.js';
import { fieldIn, plainText, type RecordSection, sectionsOf, summaryOf } from './sections.js';

/** A numbered record may be about templates. */
const NO_RECORD = /^(?:_?index|readme|toc)\.|^(?:\D*|0+[-_](?:adr[-_])?)template/i;
const PLACEHOLDER = /^[{[<].*[}\]>]$|^(?:(?:number|n+|x+)[.:] )?(?:short )?title\b(?:$| of)|^(?:adr )?template$/i;
const NUMBERING = /^(?:\[?adr[-\s#]*\d+\]?\s*[-–—.:]?|\d+\s*[-–—.:)])\s+/i;
/** A bare date and a bare "Accepted" at its top, which a savepoint's page has other places for. */
const PREFACE = /^(?:Date: *[\d-]+\s*\n)?(?:#+ Status\s+Accepted\s*\n(?=#))?/;
const DECISION = /^(?:the )?decisions?(?: outcome| made| and \w+)?$|^(?:outcome|proposal|chosen option)$/i;
const CONTEXT = /^(?:context|problem|background)/i;
/** The folders that hold a project's records, and below `docs/` perhaps one more for a category. */
const RECORDS_FOLDER =
  /(?:[\\/](?:docs?|documentation)(?:[\\/]arch\w*)?[\\/](?:adrs?|[\w-]*decision[\w-]*)[\\/][^\\/]+|(?:[\\/]\.?(?:docs?|documentation|arch|architecture|adrs?|records|(?:architectur\w+[-_])?decisions?(?:[-_](?:records|log))?))+)$/i;

/** A record is a note as well, and any tags in it are savepoints of their own. */
export const decisionRecord: TextFormat = {
  name: 'adr',
  claims: ({ kind, records = [] }) => records.includes('adr') && (kind === 'markdown' || kind === 'mdx'),
  async readText(input, account) {
    const prose = await readProse(input);
    const [path, parsed] = [input.name, parseText(prose.text, input.name)];
    const notes = logsInDocument(prose, {
      path,
      format: input.kind,
      account,
      withUntagged: input.withUntagged,
      parsed,
    });
    const read = NO_RECORD.test(basename(path)) ? null : recordIn(parsed, path);
    if (!read) return notes;

    const record = { ...read, ...formerRecord(parsed, path, (former) => recordIn(former, path)) };
    const log: Log = {
      messages: [{ id: '0', parent: null, role: 'note', text: record.title, time: null, marks: marksAt(1) }],
      session: null,
      folder: dirname(input.name).replace(RECORDS_FOLDER, ''),
      document: { ...describeDocument(parsed, prose), record },
    };
    return [log, ...notes];
  },
};

function recordIn(whole: ParsedText, path: string): DecisionRecord | null {
  const front = new Map(
    Object.entries(whole.frontMatter?.data ?? {}).map(([key, value]) => [
      key.toLowerCase(),
      [value]
        .flat(2)
        .flatMap((one) => stringOf(one) ?? [])
        .join(', '),
    ]),
  );
  const parsed = publishable(whole, path);
  const sections = sectionsOf(parsed);
  const field = (name: string) => front.get(name) || fieldIn(sections, name);

  const titled = sections.find(({ title }) => title !== '');
  const hasTitle =
    titled && titled.level <= 2 && ![DECISION, CONTEXT, /^status$/i].some((name) => name.test(titled.title));
  const title = plainText((hasTitle ? titled.title : front.get('title')) ?? '').replace(NUMBERING, '');
  const decision = sections.find((section) => section !== titled && DECISION.test(section.title));
  const status = field('status');
  const signs = [decision, status, sections.some((section) => CONTEXT.test(section.title))].filter(Boolean).length;
  if (title === '' || PLACEHOLDER.test(title) || signs < (/\d{3}/.test(basename(path)) || decision ? 2 : 4))
    return null;

  const heading = hasTitle ? [{ start: titled.start, end: titled.contentStart }] : [];
  const linkFields = [...front]
    .filter(([key]) => /^(?:supersed|replace|amend)/.test(key))
    .map((entry) => entry.join(' '));
  return {
    title,
    date: dateIn(field('date')) ?? dateIn(status),
    status: statusIn(status),
    decision: decision ? summaryOf(subsectionsOf(decision, sections)) : null,
    keywords: plainText(field('tags') ?? '')
      .split(/\s*,\s*/)
      .filter(Boolean),
    body: without(parsed.text, [...unseenSpans(parsed), ...heading])
      .trim()
      .replace(PREFACE, ''),
    links: linksIn([status ?? '', ...linkFields].join('\n'), sections),
  };
}

/** The record without its front matter, its comments and its tags. */
function publishable(parsed: ParsedText, path: string): ParsedText {
  const { text, tags, skipped, comments, inlineCode, frontMatter } = parsed;
  const rest = without(text, [
    { start: 0, end: frontMatter?.end ?? 0 },
    ...comments,
    ...tags.map(({ outer }) => outer),
    ...skipped.filter(({ start }) => !spanAt(inlineCode, start)),
  ]);
  return rest === text ? parsed : parseText(rest, path);
}

function subsectionsOf(section: RecordSection, sections: RecordSection[]): RecordSection[] {
  const following = sections.slice(sections.indexOf(section) + 1);
  const next = following.findIndex(({ level }) => level <= section.level);
  return [section, ...(next === -1 ? following : following.slice(0, next))];
}

function dateIn(text: string | null): string | null {
  const plain = plainText(text ?? '');
  return (readTimestamp(plain) ?? readTimestamp(/\d{4}-\d\d-\d\d/.exec(plain)?.[0] ?? ''))?.timestamp ?? null;
}

/** A status is often a history, in which the last line that gives one counts. */
function statusIn(text: string | null): string | null {
  const lines = (text ?? '')
    .replace(/~~.*?~~/g, '')
    .split('\n')
    .map((line) => plainText(line).replace(/^[^\p{L}]+/u, ''))
    .filter(Boolean);
  const known =
    /^(?:part(?:ial)?ly )?(?:propos|accept|approv|reject|deprecat|super[sc]eded|replaced|withdrawn|obsolete)\w*/i;
  const status =
    lines.map((line) => known.exec(line)?.[0]).findLast(Boolean) ??
    lines.find((line) => !/^(?:amend|super[sc]edes|replaces)/i.test(line));
  return status?.slice(0, 60).toLowerCase() ?? null;
}
