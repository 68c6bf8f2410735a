import { type Fields, stringOf } from '../common/json.js';
import { isUnique } from '../sources/entry.js';
import type { LogReader, Position, StreamedFormat, Thread } from '../sources/transcript.js';
import { PromptQueue } from './claude-code-queue.js';
import { type ClaudeEntry, entryOf, parentOf } from './claude-code-records.js';
import { weaveRewinds } from './claude-code-rewinds.js';

const RECORDS_WITHOUT_IDS = new Set(['queue-operation', 'custom-title', 'ai-title', 'summary']);

export const claudeCode: StreamedFormat = {
  name: 'claude-code',
  recognises: (record) =>
    ('uuid' in record && ('parentUuid' in record || 'sessionId' in record)) ||
    (RECORDS_WITHOUT_IDS.has(stringOf(record.type) ?? '') && ('sessionId' in record || 'leafUuid' in record)),
  lineage,
  lineageGrows: true,
  open: () => new SessionReader(),
  weave: weaveRewinds,
};

function lineage(record: Fields): (string | null)[] {
  const [id, parent] = [stringOf(record.uuid), parentOf(record)];
  if (id === null || record.isSidechain === true) return [];
  const ownKey = isUnique(id) ? id : `${id} ${stringOf(record.timestamp)}`;
  return [ownKey, parent && isUnique(parent) ? parent : null, stringOf(record.sessionId)];
}

class SessionReader implements LogReader {
  readonly entries: ClaudeEntry[] = [];
  private readonly ids = new Set<string>();
  /** Tool traffic is most of a log. For each record of it, only the entry that it leads back to is kept. */
  private readonly passedOver = new Map<string, string>();
  private lastPassedOver: ClaudeEntry | undefined;
  private readonly titleRecords: Fields[] = [];
  private readonly queue = new PromptQueue();
  private session: string | null = null;
  private folder: string | null = null;

  add(record: Fields, { line }: Position): void {
    if (record.isSidechain === true) return;
    this.session ??= stringOf(record.sessionId);
    this.folder ??= stringOf(record.cwd);
    if (record.customTitle || record.aiTitle || record.type === 'summary') this.titleRecords.push(record);
    if (record.type === 'queue-operation') this.addToQueue(record, line);
    else this.addEntry(entryOf(record, line), record.type !== 'system');
  }

  finish(): Thread {
    // Another file may carry on from the very last record.
    this.addEntry(this.lastPassedOver ?? null, false);
    const { ids } = this;
    const keyOf = (id: string) => (isUnique(id) ? id : `${this.session} ${id}`);
    const needs = this.entries.flatMap(({ parent }) => (parent === null || ids.has(parent) ? [] : [keyOf(parent)]));
    const offers = [...ids].filter((id) => !isUnique(id)).map(keyOf);
    return { entries: this.entries, name: this.session, folder: this.folder, title: this.title(), offers, needs };
  }

  private addEntry(entry: ClaudeEntry | null, mayPassOver: boolean): void {
    if (!entry) return;
    const parent = entry.parent && (this.passedOver.get(entry.parent) ?? entry.parent);
    entry.parent = parent;
    if (mayPassOver && !entry.role && !entry.kind && parent && this.ids.has(parent)) {
      this.passedOver.set(entry.id, parent);
      this.lastPassedOver = entry;
      return;
    }
    this.entries.push(entry);
    this.ids.add(entry.id);
    if (entry.role === 'user') this.queue.deliver(entry.text);
  }

  private addToQueue({ operation, content, timestamp }: Fields, line: number | null): void {
    if (operation === 'popAll') this.queue.withdrawWaiting();
    if (operation === 'remove' || operation === 'dequeue') this.queue.takeOldest();
    if (operation !== 'enqueue') return;
    const entry = entryOf({ timestamp, attachment: { type: 'queued_command', prompt: content } }, line);
    if (entry) this.entries.push(entry);
    this.queue.add(entry);
  }

  private title(): string | null {
    const isHere = (id: string) => this.ids.has(id) || this.passedOver.has(id);
    const last = (titleOf: (record: Fields) => unknown) => stringOf(this.titleRecords.map(titleOf).findLast(stringOf));
    return (
      last(({ customTitle }) => customTitle) ??
      last(({ aiTitle }) => aiTitle) ??
      last(({ summary, leafUuid }) => isHere(stringOf(leafUuid) ?? '') && summary)
    );
  }
}
