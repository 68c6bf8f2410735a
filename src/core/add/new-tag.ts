import { isDeepStrictEqual } from 'node:util';
import type { SavepointRecord } from '../../../plugins/remark-savepoint/record.js';
import {
  blankRecord,
  percentEncoded,
  readTimestamp,
  withholds,
  writeTag,
} from '../../../plugins/remark-savepoint/syntax.js';
import { tagId } from '../../archive/ids.js';
import { UsageError } from '../../common/errors.js';
import { formatTime } from '../../formats/shared/time.js';
import { readTags, type Tag } from '../../tags/read-tags.js';

/** Named as in a tag, with `body` for the text below the headline. */
export type TagFields = Record<string, string | undefined>;

/** A 3.2 record. Every field but the body is one line. */
export function newRecord(headline: string, { body = '', ...given }: TagFields, now: Date): SavepointRecord {
  const entries = Object.entries(given).map(([key, value]) => [key.toLowerCase(), oneLine(value ?? '')]);
  const fields: TagFields = Object.fromEntries(entries.filter(([, value]) => value));
  const { timestamp, keywords, publish, id, category, function: role, ...others } = fields;
  const { context, project, importance, confidence, influence, supersedes, ...extra } = others;
  if (oneLine(headline) === '') throw new UsageError('The headline is empty.', 'Say in one sentence what was decided.');

  return {
    ...blankRecord('savepoint', oneLine(headline)),
    protocolVersion: '3.2',
    body: body.toWellFormed().normalize('NFC').replace(/\r\n?/g, '\n').trim() || null,
    timestamp: timestamp ? timeFrom(timestamp) : formatTime(now.getTime()),
    category: category ?? 'decision',
    function: role ?? (supersedes ? 'revision' : 'declaration'),
    keywords: [...new Set(keywords?.split(',').map(oneLine).filter(Boolean))],
    context: context ?? null,
    project: project ?? null,
    importance: importance ?? null,
    confidence: confidence ?? null,
    influence: influence ?? null,
    supersedes: supersedes ?? null,
    name: id ?? null,
    publish: publish === undefined || !withholds({ key: 'publish', value: publish }),
    extra: extra as Record<string, string>,
  };
}

/** A tag that reads back as the record: in plain words where those do, and otherwise percent-encoded. */
export function tagFor(record: SavepointRecord): string {
  const plain = writeTag(record, 'packed');
  // Encoding would hide a mark of privacy, such as #private.
  const publish = record.publish && readTags(plain).tags.every((tag) => tag.record.publish);
  const tag = [plain, writeTag(percentEncoded({ ...record, publish }), 'packed')].find((text) => {
    const { tags, skipped } = readTags(text);
    return tags.length === 1 && skipped.length === 0 && saysTheSame(tags[0]?.record, record);
  });
  if (tag) return tag;
  throw new UsageError(
    'These fields make no tag that reads back as it was given, so nothing was added.',
    'Keep it under 64 KB, and name its fields as the protocol does, such as context, keywords or function.',
  );
}

/** A field such as `visibility:private` withholds the savepoint, which is what its author meant. */
export function saysTheSame(read: SavepointRecord | undefined, record: SavepointRecord): boolean {
  return isDeepStrictEqual({ ...read, publish: null }, { ...record, publish: null });
}

export function idOf(tag: Tag): string {
  return tagId(tag, null);
}

function timeFrom(text: string): string {
  const timestamp = readTimestamp(text)?.timestamp;
  if (timestamp) return timestamp;
  throw new UsageError(`The timestamp "${text}" cannot be read.`, 'Write it as 2026-10-09 or 2026-10-09T21:14:00Z.');
}

function oneLine(text: string): string {
  return text
    .toWellFormed()
    .normalize('NFC')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
}
