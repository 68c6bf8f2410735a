import type { SavepointRecord } from '../record.js';

type Writable = Omit<SavepointRecord, 'publish'> & { publish?: boolean };

/** Lines that the version 3 shape would unmark or take for its end. */
const NEEDS_END_TAG = /^[^\S\n]*(?:#\s|\|\|\||```|~~~)|\/>/m;

/**
 * A version 3 tag, or a checkpoint block, that reads back as the same record.
 * @param layout `packed` puts a tag on one line, or as few as its body needs, so that git's merges cannot split it.
 */
export function writeTag(record: Writable, layout: 'spread' | 'packed' = 'spread'): string {
  if (record.kind === 'checkpoint') return writeCheckpoint(record);
  return layout === 'packed' ? writePacked(record) : writeSavepoint(record);
}

function writePacked(record: Writable): string {
  const fields = fieldsOf(record).flatMap(([key, value]) => (value ? [writeField(key, value, true)] : []));
  const opening = ['<Savepoint', ...fields, ...(record.headlineIsDerived ? [] : [`# ${record.headline}`])].join(' ');
  const body = record.body?.split('\n').map((line) => line && `  ${line}`) ?? [];
  return `${[opening, ...(body.length > 0 ? ['', ...body] : [])].join('\n')} />`;
}

function writeSavepoint(record: Writable): string {
  const { body } = record;
  const fields = fieldsOf(record).flatMap(([key, value]) => (value ? [`  ${writeField(key, value)}`] : []));
  const headline = record.headlineIsDerived ? [] : [`# ${record.headline}`];
  if (body !== null && NEEDS_END_TAG.test(body)) {
    return ['<Savepoint', ...fields, '>', ...headline, '', body, '</Savepoint>'].join('\n');
  }
  const text = body === null ? headline : [...headline, '', ...body.split('\n')];
  return ['<Savepoint', ...fields, ...text.map((line) => line && `  ${line}`), '/>'].join('\n');
}

function fieldsOf(record: Writable): [string, string | null][] {
  return [
    ['protocol_version', record.protocolVersion],
    ['category', record.category],
    ['function', record.function],
    ['timestamp', writeTime(record)],
    ['project', record.project],
    ['keywords', record.keywords.join(', ')],
    ['importance', record.importance],
    ['confidence', record.confidence],
    ['influence', record.influence],
    ['id', record.name],
    ['supersedes', record.supersedes],
    ['publish', record.publish === false ? 'false' : null],
    ...Object.entries(record.extra),
    ['context', record.context],
  ];
}

/** Quotes keep a value whole when it holds what could start another field. */
function writeField(key: string, value: string, sharesLine = false): string {
  const needsQuotes =
    /\|\|\||^\/\//.test(value) || ((sharesLine || key !== 'context') && /\s(?:#|\w+[:=]\S)/.test(value));
  if (!needsQuotes) return `${key}:${value}`;
  return value.includes('"') ? `${key}=“${value}”` : `${key}="${value}"`;
}

export function writeTime({ timestamp, timestampIsZoneless }: Writable): string | null {
  return timestamp && timestampIsZoneless ? timestamp.replace(/Z$/, '') : timestamp;
}

function writeCheckpoint(record: Writable): string {
  const has = (wanted: string) => record.lines.some(({ label }) => label.toLowerCase() === wanted);
  const lines = [{ label: 'Revision', value: record.headline }, ...record.lines];
  if (record.publish === false && !has('publish')) lines.push({ label: 'Publish', value: 'false' });
  return lines.map(({ label, value }) => `${label}: ${value}`.trimEnd()).join('\n');
}
