import { type Fields, stringOf } from '../../common/json.js';
import type { RecordPosition } from '../../files/json-records.js';
import { isUnique, loggedWords } from '../shared/messages.js';
import type { Log, LogReader, StreamedFormat } from '../types.js';
import { PromptQueue } from './queue.js';
import { type ClaudeMessage, flaggedPromptIn, messageOf, parentOf } from './records.js';
import { linkRewinds } from './rewinds.js';

const RECORDS_WITHOUT_IDS = new Set(['queue-operation', 'custom-title', 'ai-title', 'summary']);

export const claudeCode: StreamedFormat = {
  name: 'claude-code',
  tool: 'Claude Code',
  places: ['$CLAUDE_CONFIG_DIR/projects', '~/.claude/projects', '~/.config/claude/projects'],
  recognises: (record) =>
    ('uuid' in record && ('parentUuid' in record || 'sessionId' in record)) ||
    (RECORDS_WITHOUT_IDS.has(stringOf(record.type) ?? '') && ('sessionId' in record || 'leafUuid' in record)),
  sharedIds,
  sharedIdsChange: true,
  open: () => new SessionReader(),
  relink: linkRewinds,
};

function sharedIds(record: Fields): (string | null)[] {
  const id = stringOf(record.uuid);
  const parent = parentOf(record);
  if (id === null || record.isSidechain === true) return [];
  const ownKey = isUnique(id) ? id : `${id} ${stringOf(record.timestamp)}`;
  return [ownKey, parent && isUnique(parent) ? parent : null, stringOf(record.sessionId)];
}

class SessionReader implements LogReader {
  readonly messages: ClaudeMessage[] = [];
  private readonly ids = new Set<string>();
  /** Tool traffic is most of a log. For each record of it, only the message that it leads back to is kept. */
  private readonly passedOver = new Map<string, string>();
  private lastPassedOver: ClaudeMessage | undefined;
  private readonly titleRecords: Fields[] = [];
  private readonly queue = new PromptQueue();
  private session: string | null = null;
  private readonly folders = new Set<string>();

  add(record: Fields, { line }: RecordPosition): void {
    if (record.isSidechain === true) return;
    this.session ??= stringOf(record.sessionId);
    const folder = stringOf(record.cwd);
    if (folder) this.folders.add(folder);
    if (record.customTitle || record.aiTitle || record.type === 'summary') this.titleRecords.push(record);
    if (record.type === 'queue-operation') this.addToQueue(record, line);
    else this.addMessage(messageOf(record, line), record.type !== 'system');
    this.queue.disown(flaggedPromptIn(record));
  }

  finish(): Log {
    // Another file may carry on from the very last record.
    this.addMessage(this.lastPassedOver ?? null, false);
    const { ids } = this;
    const keyOf = (id: string) => (isUnique(id) ? id : `${this.session} ${id}`);
    const continues = this.messages.flatMap(({ parent }) =>
      parent === null || ids.has(parent) ? [] : [keyOf(parent)],
    );
    const aliases = [...ids].filter((id) => !isUnique(id)).map(keyOf);
    return {
      messages: this.messages,
      session: this.session,
      folder: [...this.folders][0] ?? null,
      folders: [...this.folders],
      title: this.title(),
      aliases,
      continues,
    };
  }

  private addMessage(message: ClaudeMessage | null, mayPassOver: boolean): void {
    if (!message) return;
    // Taking the parent's own string saves a second copy of every id in a long log.
    const last = this.messages.at(-1)?.id;
    const parent =
      message.parent === last ? last : message.parent && (this.passedOver.get(message.parent) ?? message.parent);
    message.parent = parent;
    if (mayPassOver && !message.role && !message.kind && !message.picked && parent && this.ids.has(parent)) {
      this.passedOver.set(message.id, parent);
      this.lastPassedOver = message;
      return;
    }
    this.messages.push(message);
    this.ids.add(message.id);
    if (message.role === 'user' && !message.isAside) this.queue.deliver(loggedWords(message));
  }

  private addToQueue({ operation, content, timestamp }: Fields, line: number | null): void {
    if (operation === 'popAll') this.queue.withdrawWaiting();
    if (operation === 'remove' || operation === 'dequeue') this.queue.takeOldest();
    if (operation !== 'enqueue') return;
    const message = messageOf({ timestamp, attachment: { type: 'queued_command', prompt: content } }, line);
    if (message) this.messages.push(message);
    this.queue.add(message);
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
