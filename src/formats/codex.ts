import { basename, join } from 'node:path';
import { digest } from '../common/digest.js';
import { type Fields, fieldsOf, numberOf, parseJson, stringOf } from '../common/json.js';
import { isUnique, marksAt, SILENCE } from '../sources/entry.js';
import { timeOf } from '../sources/time.js';
import type { LogReader, Position, StreamedFormat, Thread, Transcript } from '../sources/transcript.js';
import { type CodexEntry, weaveRollouts } from './codex-rollouts.js';
import { TurnSplitter, type Utterance } from './codex-turns.js';

const WRAPPERS = new Set(['session_meta', 'response_item', 'event_msg', 'turn_context']);

export const codex: StreamedFormat = {
  name: 'codex',
  recognises: (record) =>
    (WRAPPERS.has(stringOf(record.type) ?? '') && 'payload' in record) ||
    'record_type' in record ||
    isBareHeader(record),
  lineage(record) {
    const { id, forked_from_id, history_base } = headerOf(record) ?? {};
    return [id, forked_from_id, fieldsOf(history_base).thread_id].map(stringOf);
  },
  open: (path) => new RolloutReader(path),
  weave: weaveRollouts,
  lookUp: titleFromIndex,
};

class RolloutReader implements LogReader {
  readonly entries: CodexEntry[] = [];
  private readonly turns = new TurnSplitter((utterances, turnId) => this.addTurn(utterances, turnId));
  private header: Fields | undefined;
  /** The session in which the first message was said. A fork that copies it names that session too. */
  private origin = '';
  private last: string | null = null;
  /** For each prompt that still stands, the entry before it. */
  private readonly beforePrompts: (string | null)[] = [];
  private title: string | null = null;
  private updated: number | null = null;

  constructor(private readonly path: string) {}

  add(record: Fields, position: Position): void {
    const header = headerOf(record);
    if (header) this.addHeader(header);
    if (this.header && isSubagent(this.header)) return;
    this.updated = timeOf(record.timestamp) ?? this.updated;
    const { type, thread_name, num_turns } = fieldsOf(record.payload);
    if (type === 'thread_name_updated') this.title = stringOf(thread_name);
    else if (type === 'thread_rolled_back') this.rollBack(numberOf(num_turns));
    else this.turns.add(record, position);
  }

  finish(): Thread {
    this.turns.end();
    const { entries, title, updated } = this;
    const base = entries[0]?.base?.rollout;
    const [name, folder] = [stringOf(this.header?.id), stringOf(this.header?.cwd)];
    return {
      entries,
      name,
      folder,
      title,
      updated,
      leaf: this.last,
      offers: [this.rollout()],
      needs: base ? [base] : [],
    };
  }

  private addHeader(header: Fields): void {
    if (this.entries.length === 0) this.origin = stringOf(header.forked_from_id) ?? stringOf(header.id) ?? '';
    if (this.header) return;
    this.header = header;
    const { thread_id, end_ordinal_exclusive: ordinal, end_byte_offset: byte } = fieldsOf(header.history_base);
    const rollout = stringOf(thread_id);
    if (rollout === null) return;
    this.origin = this.rollout();
    this.last = digest(this.origin);
    const base = { rollout, ordinal: numberOf(ordinal), byte: numberOf(byte) };
    this.entries.push({ id: this.last, parent: null, ...SILENCE, time: null, marks: [], place: null, base });
  }

  private addTurn(utterances: Utterance[], turnId: string | null): void {
    if (utterances.some(({ role }) => role === 'user')) this.beforePrompts.push(this.last);
    for (const [index, { role, text, time, line, place }] of utterances.entries()) {
      const id = turnId && isUnique(turnId) ? `${turnId} ${index}` : this.chainedId(text);
      this.entries.push({ id, parent: this.last, role, text, time, marks: marksAt(line), place });
      this.last = id;
    }
  }

  /** Messages have no ids, and a copy has new times, so an id is made of the words that led here. */
  private chainedId(text: string): string {
    if (!isUnique(this.origin)) return `${this.entries[0]?.base ? digest(this.origin) : ''}${this.entries.length}`;
    return `${this.origin} ${digest(String(this.last), text)}`;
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

function titleFromIndex({ path, name }: Transcript, readText: (path: string) => string): Pick<Thread, 'title'> {
  const home = /^(.*)[\\/](?:archived_)?sessions[\\/]/.exec(path)?.[1];
  const lines = home && name ? readText(join(home, 'session_index.jsonl')).split('\n') : [];
  const records = lines.filter((line) => line.includes(name ?? '')).map((line) => fieldsOf(parseJson(line)));
  const title = stringOf(records.findLast(({ id }) => id === name)?.thread_name);
  return title ? { title } : {};
}
