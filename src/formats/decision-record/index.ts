// Decision records in Markdown, AsciiDoc and reStructuredText.
import { dirname } from 'node:path';
import { attempt } from '../../common/errors.js';
import { isFiledAsRecord, markupOf, mayBeRecord, recordNameOf, skippedAs } from '../../files/record-names.js';
import { formerRecord } from '../../migrations/former-readings.js';
import { releasedFolderOf, releasedRecord } from '../../migrations/records.js';
import { type ParsedText, parseText } from '../../tags/parse-text.js';
import { describeDocument, logsInDocument } from '../shared/document.js';
import { marksAt } from '../shared/messages.js';
import { readProse } from '../shared/prose.js';
import type { Log, TextFormat } from '../types.js';
import { frontMatterOf, publishable, recordIn } from './record.js';
import { plainText, sectionsOf } from './sections.js';

/** An attribute of AsciiDoc, or a field of reStructuredText. */
const ATTRIBUTE = /^:([\w -]+):(?:[ \t]+(.*))?$/gm;

/** A record is a note as well, and any tags in it are savepoints of their own. */
export const decisionRecord: TextFormat = {
  name: 'adr',
  claims: ({ name, kind, records = [] }) => records.includes('adr') && kind !== 'html' && markupOf(name) !== undefined,
  async readText(input, account) {
    const { name: path, kind, withUntagged } = input;
    const prose = await readProse(input);
    const parsed = parseText(prose.text, path);
    const format = kind === 'other' ? 'text' : kind;
    const notes = logsInDocument(prose, { path, format, account, withUntagged, parsed });
    if (skippedAs(path)) return notes;
    const markdown = await asMarkdown(parsed, path);
    if (!markdown) {
      if (isFiledAsRecord(path)) input.report('unread-record', 'Its markup could not be read, so it is no record.');
      return notes;
    }

    const read = recordIn(
      publishable(markdown, `${path}.md`),
      frontMatterOf(markdown.frontMatter?.data),
      recordNameOf(path),
    );
    if (read.form === 'other' && !mayBeRecord(path)) return notes;

    const about = describeDocument(markdown, prose);
    const record = {
      ...read,
      ...(markdown === parsed && formerReading(parsed, path)),
      statesProject: Boolean(about.project),
    };
    const log: Log = {
      messages: [{ id: '0', parent: null, role: 'note', text: record.title, time: null, marks: marksAt(1) }],
      session: null,
      folder: releasedFolderOf(dirname(path)),
      document: { ...about, draft: about.draft || describeDocument(parsed, prose).draft, record },
    };
    return [log, ...notes];
  },
};

/** Undefined for a text that its converter refuses. The converters are slow to load, and most trails need neither. */
async function asMarkdown(parsed: ParsedText, path: string): Promise<ParsedText | undefined> {
  const markup = markupOf(path);
  if (markup === 'markdown') return parsed;
  const asciidoc = markup === 'asciidoc' ? await import('./asciidoc.js') : undefined;
  const convert = asciidoc?.asciidocAsMarkdown ?? (await import('./rst.js')).rstAsMarkdown;
  const written = publishable(parsed, path).text;
  const text = asciidoc?.withHeaderAsAttributes(written) ?? written;
  const attributes = [...text.matchAll(ATTRIBUTE)].map(([, name, value]) => [name, value?.trim() || true]);
  const front = { ...Object.fromEntries(attributes.reverse()), ...parsed.frontMatter?.data };
  const lines = Object.entries(front).map(([name, value]) => `${name}: ${JSON.stringify(value)}\n`);
  const body = attempt(() => convert(text));
  if (body === undefined) return undefined;
  return parseText(lines.length > 0 ? `---\n${lines.join('')}---\n${body}` : body, `${path}.md`);
}

function formerReading(parsed: ParsedText, path: string) {
  return formerRecord(parsed, path, (former) =>
    releasedRecord(sectionsOf(publishable(former, path)), former.frontMatter?.data, path, plainText),
  );
}
