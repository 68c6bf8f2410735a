import { join } from 'node:path';
import { type Fields, fieldsOf, listOf, stringOf } from '../common/json.js';
import { joinBlocks, marksAt, SILENCE, type Speech, speech, textBlocks } from '../sources/entry.js';
import { timeOf } from '../sources/time.js';
import type { Entry, LogReader, Position, StreamedFormat, Thread } from '../sources/transcript.js';
import { withoutInjected } from './injected.js';

const EXPANDED_FILES = /\n?--- Content from referenced files ---/;
const INJECTED_OPENING = /^\s*<(?:session|hook)_context>/;
const REPLY_TO_RECAP = /^Got it\. Thanks for the (?:additional )?context!$/;

export const geminiCli: StreamedFormat = {
  name: 'gemini-cli',
  recognises: (record) => 'sessionId' in record && 'projectHash' in record,
  lineage: (record) => ('projectHash' in record ? [stringOf(record.sessionId)] : []),
  open: (path) => new SessionReader(/[\\/]chats[\\/][^\\/]+[\\/](?!session-)[^\\/]+$/.test(path)),
  lookUp: ({ path }, readText) => ({ folder: readText(join(path, '../../.project_root')).trim() }),
};

class SessionReader implements LogReader {
  readonly entries: Entry[] = [];
  private readonly byId = new Map<string, Entry>();
  private last: string | null = null;
  private readonly about: Pick<Thread, 'name' | 'title' | 'updated'> = { name: null };

  constructor(private isSubagent: boolean) {}

  add(record: Fields, { line }: Position): void {
    const { sessionId, summary, lastUpdated, kind, messages } = fieldsOf(record.$set ?? record);
    this.about.name ??= stringOf(sessionId);
    this.about.title = stringOf(summary) ?? this.about.title;
    this.about.updated = timeOf(lastUpdated) ?? this.about.updated;
    if (kind) this.isSubagent = kind === 'subagent';

    const rewoundTo = this.byId.get(stringOf(record.$rewindTo) ?? '');
    if (rewoundTo) this.last = rewoundTo.parent;
    // A list is merged and not swapped in, or whatever a compression dropped from it would vanish.
    for (const message of 'type' in record ? [record] : listOf(messages)) this.addMessage(fieldsOf(message), line);
  }

  finish(): Thread {
    return { ...this.about, entries: this.isSubagent ? [] : this.entries, leaf: this.last };
  }

  private addMessage(message: Fields, line: number | null): void {
    const id = stringOf(message.id) ?? `#${this.entries.length}`;
    const said = speechOf(message);
    const known = this.byId.get(id);
    if (known) {
      if (said.role && said.text !== known.text) Object.assign(known, said, { marks: marksAt(line) });
      return;
    }
    const entry = { id, parent: this.last, ...said, time: timeOf(message.timestamp), marks: marksAt(line) };
    this.entries.push(entry);
    this.byId.set(id, entry);
    this.last = id;
  }
}

function speechOf({ type, content, displayContent }: Fields): Speech {
  const shown = textBlocks(displayContent);
  const blocks = (shown.length > 0 ? shown : textBlocks(content)).filter((block) => !INJECTED_OPENING.test(block));
  const text = withoutInjected(joinBlocks(blocks));
  if (type === 'user') return speech('user', text.split(EXPANDED_FILES, 1).join(''));
  return type === 'gemini' && !REPLY_TO_RECAP.test(text) ? speech('assistant', text) : SILENCE;
}
