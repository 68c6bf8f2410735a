import { basename, join } from 'node:path';
import { digest } from '../../common/digest.js';
import { type Fields, fieldsOf, jsonIn, numberOf, stringOf } from '../../common/json.js';
import type { RecordPosition } from '../../files/json-records.js';
import { CodexIds } from '../../migrations/codex.js';
import { loggedWords, marksAt, SILENCE } from '../shared/messages.js';
import { timeOf } from '../shared/time.js';
import type { Log, LogReader, SourceLog, StreamedFormat } from '../types.js';
import { type CodexMessage, linkRollouts } from './rollouts.js';
import { type CodexSpeech, TurnSplitter } from './turns.js';

const WRAPPERS = new Set(['session_meta', 'response_item', 'event_msg', 'turn_context']);

export const codex: StreamedFormat = {
  name: 'codex',
  tool: 'Codex CLI',
  places: ['$CODEX_HOME/sessions', '$CODEX_HOME/archived_sessions', '~/.codex/sessions', '~/.codex/archived_sessions'],
  recognises: (record) =>
    (WRAPPERS.has(stringOf(record.type) ?? '') && 'payload' in record) ||
    'record_type' in record ||
    isBareHeader(record),
  sharedIds(record) {
    const { id, forked_from_id, history_base } = headerOf(record) ?? {};
    return [id, forked_from_id, fieldsOf(history_base).thread_id].map(stringOf);
  },
  open: (path) => new RolloutReader(path),
  relink: linkRollouts,
  lookUp: titleFromIndex,
};

class RolloutReader implements LogReader {
  readonly messages: CodexMessage[] = [];
  private readonly turns = new TurnSplitter((said, turnId) => this.addTurn(said, turnId));
  private header: Fields | undefined;
  private readonly ids = new CodexIds(this.messages);
  private last: string | null = null;
  /** For each prompt that still stands, the message before it. */
  private readonly beforePrompts: (string | null)[] = [];
  private readonly folders = new Set<string>();
  private title: string | null = null;
  private updated: number | null = null;

  constructor(private readonly path: string) {}

  add(record: Fields, position: RecordPosition): void {
    const header = headerOf(record);
    if (header) this.addHeader(header);
    if (this.header && isSubagent(this.header)) return;
    this.updated = timeOf(record.timestamp) ?? this.updated;
    const { type, thread_name, num_turns, cwd } = fieldsOf(record.payload);
    if (record.type === 'turn_context' && typeof cwd === 'string') this.folders.add(cwd);
    if (type === 'thread_name_updated') this.title = stringOf(thread_name);
    else if (type === 'thread_rolled_back') this.rollBack(numberOf(num_turns));
    else this.turns.add(record, position);
  }

  finish(): Log {
    this.turns.end();
    const { messages, title, updated } = this;
    const base = messages[0]?.base?.rollout;
    const [session, folder] = [stringOf(this.header?.id), stringOf(this.header?.cwd)];
    return {
      messages,
      session,
      folder,
      folders: [...this.folders],
      title,
      updated,
      leaf: this.last,
      aliases: [this.rollout()],
      continues: base ? [base] : [],
    };
  }

  private addHeader(header: Fields): void {
    if (this.messages.length === 0) this.ids.origin = stringOf(header.forked_from_id) ?? stringOf(header.id) ?? '';
    if (this.header) return;
    this.header = header;
    const { thread_id, end_ordinal_exclusive: ordinal, end_byte_offset: byte } = fieldsOf(header.history_base);
    const rollout = stringOf(thread_id);
    if (rollout === null) return;
    [this.ids.origin, this.ids.hasBase] = [this.rollout(), this.messages.length === 0];
    this.last = digest(this.rollout());
    const base = { rollout, ordinal: numberOf(ordinal), byte: numberOf(byte) };
    this.messages.push({ id: this.last, parent: null, ...SILENCE, time: null, marks: [], place: null, base });
  }

  private addTurn(turn: CodexSpeech[], turnId: string | null): void {
    if (turn.some((said) => said.role === 'user' && !said.isAside && loggedWords(said)))
      this.beforePrompts.push(this.last);
    this.ids.startTurn();
    for (const { view: _, line, ...said } of turn) {
      const id = this.ids.next(said, this.last, turnId);
      this.messages.push({ id, parent: this.last, ...said, marks: marksAt(line) });
      this.last = id;
    }
  }

  private rollBack(count: number): void {
    this.turns.end();
    const [earliest = this.last] = count > 0 ? this.beforePrompts.splice(-count) : [];
    this.last = earliest;
  }

  /** A revert writes a new file for the same session, whose name ends in an id of its own. */
  private rollout(): string {
    return /_([^_.]+)\.jsonl$/i.exec(basename(this.path))?.[1] ?? stringOf(this.header?.id) ?? '';
  }
}

function headerOf(record: Fields): Fields | null {
  if (record.type === 'session_meta') return fieldsOf(record.payload);
  return isBareHeader(record) ? record : null;
}

function isBareHeader(record: Fields): boolean {
  return 'id' in record && 'timestamp' in record && 'instructions' in record && !('type' in record);
}

function isSubagent({ source, parent_thread_id }: Fields): boolean {
  return source === 'subagent' || 'subagent' in fieldsOf(source) || stringOf(parent_thread_id) !== null;
}

function titleFromIndex({ file, session }: SourceLog, readText: (path: string) => string): Pick<Log, 'title'> {
  const home = /^(.*)[\\/](?:archived_)?sessions[\\/]/.exec(file.path)?.[1];
  const lines = home && session ? readText(join(home, 'session_index.jsonl')).split('\n') : [];
  const records = lines.filter((line) => line.includes(session ?? '')).map(jsonIn);
  const title = stringOf(records.findLast(({ id }) => id === session)?.thread_name);
  return title ? { title } : {};
}
