// The archive keeps no text of an unreadable tag, or of a copy that lost a conflict, so this goes back for it.
import { resolve } from 'node:path';
import type { SavepointRecord } from '../../../plugins/remark-savepoint/record.js';
import type { Span } from '../../../plugins/remark-savepoint/syntax.js';
import { Masker } from '../../archive/masking/masker.js';
import { maskRecord } from '../../archive/masking/record.js';
import { linesAt } from '../../chats/origin.js';
import { parsedOf } from '../../chats/parsed.js';
import type { Message, Sources } from '../../chats/types.js';
import type { Finding } from '../../common/finding.js';
import { shortened } from '../../common/wording.js';
import { idOf } from '../add/new-tag.js';

/** All masked. */
export interface SourceText {
  before: string;
  tag: string;
  after: string;
  record: SavepointRecord | undefined;
}

/** What stands at a finding's place. Undefined for a collected file, which holds no such text. */
export async function sourceTextAt(
  finding: Finding,
  sources: Sources,
  mask: string[],
): Promise<SourceText | undefined> {
  const path = resolve(finding.path ?? '');
  const messages = sources.conversations.flatMap((each) => each.messages.filter(({ origin }) => origin.path === path));
  for (const message of messages) {
    const found = tagIn(message, finding);
    if (!found) continue;
    const { before, tag, after, record } = found;
    const masker = await Masker.for([message.text], [{ mask, unmask: [] }]);
    const masked = (text: string) => masker.mask(text, finding);
    return {
      before: masked(before),
      tag: shortened(masked(tag), 1200),
      after: masked(after),
      record: record && maskRecord(record, masked),
    };
  }
  return undefined;
}

function tagIn(message: Message, { id, rule, line }: Finding): SourceText | undefined {
  const { text, tags, skipped, comments } = parsedOf(message);
  const isAtLine = ({ start }: Span) => linesAt(message, [start])[0] === line;
  const onLine = tags.filter(isAtLine);
  // A whole export can be one line, and a checkpoint's id depends on more than its text.
  const tag = id ? onLine.find((each) => each.record.kind === 'checkpoint' || idOf(each) === id) : undefined;
  const own = id ? tag : skipped.find((problem) => problem.rule === rule && isAtLine(problem));
  if (!own) return undefined;

  // Neighbouring tags and comments may be private, so the text stops at them.
  const limits = [...tags, ...comments];
  const from = Math.max(0, ...limits.map(({ end }) => end).filter((end) => end <= own.start));
  const to = Math.min(text.length, ...limits.map(({ start }) => start).filter((start) => start >= own.end));
  return {
    before: text.slice(from, own.start),
    tag: text.slice(own.start, own.end),
    after: text.slice(own.end, to),
    record: tag?.record,
  };
}
