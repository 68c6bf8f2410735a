import { join } from 'node:path';
import { digest } from '../common/digest.js';
import { type Fields, fieldsOf, listOf, stringOf } from '../common/json.js';
import type { RecordPosition } from '../files/json-records.js';
import { withoutInjected } from './shared/injected.js';
import {
  asInjected,
  joinBlocks,
  marksAt,
  omissionsIn,
  SILENCE,
  shownText,
  speech,
  textBlocks,
} from './shared/messages.js';
import { isGeminiSubagentLog } from './shared/subagent-logs.js';
import { timeOf } from './shared/time.js';
import { GEMINI_NOTICE } from './shared/tool-prompts.js';
import type { Log, LogMessage, LogReader, Speech, StreamedFormat } from './types.js';

const EXPANDED_FILES = /\n?--- Content from referenced files ---/;
const INJECTED_OPENING = /^\s*<(?:session|hook)_context>/;
/** The tool sends this itself when a reply stops short. */
const NUDGE = 'Please continue.';
const RECAP = /<state_snapshot>/;
const REPLY_TO_RECAP = /^Got it\. Thanks for the (?:additional )?context!$/;

export const geminiCli: StreamedFormat = {
  name: 'gemini-cli',
  tool: 'Gemini CLI',
  places: ['$GEMINI_CLI_HOME/.gemini/tmp', '~/.gemini/tmp'],
  recognises: (record) => 'sessionId' in record && 'projectHash' in record,
  sharedIds: (record) => ('projectHash' in record ? [stringOf(record.sessionId)] : []),
  open: (path) => new SessionReader(isGeminiSubagentLog(path)),
  lookUp: ({ file }, readText) => ({ folder: readText(join(file.path, '../../.project_root')).trim() }),
};

class SessionReader implements LogReader {
  readonly messages: LogMessage[] = [];
  private readonly byId = new Map<string, LogMessage>();
  /** By these, a message is known again when it is logged under a new id. */
  private readonly fingerprints = new Map<LogMessage, string>();
  private last: string | null = null;
  private readonly about: Pick<Log, 'session' | 'title' | 'updated'> = { session: null };

  constructor(private isSubagent: boolean) {}

  add(record: Fields, { line }: RecordPosition): void {
    const { sessionId, summary, lastUpdated, kind, messages } = fieldsOf(record.$set ?? record);
    this.about.session ??= stringOf(sessionId);
    this.about.title = stringOf(summary) ?? this.about.title;
    this.about.updated = timeOf(lastUpdated) ?? this.about.updated;
    if (kind) this.isSubagent = kind === 'subagent';

    const rewoundTo = this.byId.get(stringOf(record.$rewindTo) ?? '');
    if (rewoundTo) this.last = rewoundTo.parent;
    const list = 'type' in record ? [record] : listOf(messages).map(fieldsOf);
    const isCompression = '$set' in record && this.last && RECAP.test(textBlocks(list[0]?.content).join());
    if (isCompression) this.matchCopies(list);
    // A list is merged and not swapped in, or whatever was dropped from it would vanish.
    else for (const message of list) this.addMessage(message, line);
  }

  finish(): Log {
    const copies = [...this.byId].flatMap(([known, { id }]): [string, string][] => (known === id ? [] : [[known, id]]));
    return { ...this.about, messages: this.isSubagent ? [] : this.messages, leaf: this.last, copies };
  }

  /**
   * A compression logs a recap, and then the end of the chat again under new ids. A copy can hold what its original
   * hid, so it only ever stands for the original, in case the session is rewound to it.
   */
  private matchCopies(copies: Fields[]): void {
    const originals = new Set<LogMessage>();
    for (let at = this.byId.get(this.last ?? ''); at && !originals.has(at); at = this.byId.get(at.parent ?? '')) {
      originals.add(at);
    }
    let earlier = [...originals];
    for (const copy of copies.toReversed()) {
      const [id, fingerprint] = [stringOf(copy.id) ?? '', fingerprintOf(copy)];
      const at = earlier.findIndex((original) => this.fingerprints.get(original) === fingerprint);
      const original = earlier[at];
      if (original && !this.byId.has(id)) this.byId.set(id, original);
      earlier = earlier.slice(at + 1);
    }
  }

  private addMessage(record: Fields, line: number | null): void {
    const id = stringOf(record.id) ?? `#${this.messages.length}`;
    const said = speechOf(record);
    const known = this.byId.get(id);
    if (known) {
      if (known.id !== id || !said.role || shownText(said) === shownText(known)) return;
      Object.assign(known, { omissions: undefined, injected: undefined }, said, { marks: marksAt(line) });
      this.fingerprints.set(known, fingerprintOf(record));
      return;
    }
    const message = { id, parent: this.last, ...said, time: timeOf(record.timestamp), marks: marksAt(line) };
    this.messages.push(message);
    this.byId.set(id, message);
    this.fingerprints.set(message, fingerprintOf(record));
    this.last = id;
  }
}

function speechOf({ type, content, displayContent }: Fields): Speech {
  const shown = textBlocks(displayContent);
  const blocks = (shown.length > 0 ? shown : textBlocks(content)).filter((block) => !INJECTED_OPENING.test(block));
  const text = withoutInjected(joinBlocks(blocks));
  if (type === 'gemini' && !REPLY_TO_RECAP.test(text)) return speech('assistant', text);
  if (type !== 'user') return SILENCE;
  const typed = text.split(EXPANDED_FILES, 1).join('');
  const said = speech('user', typed, typed === '' ? [] : omissionsIn(content));
  return GEMINI_NOTICE.test(typed) || typed.trim() === NUDGE ? asInjected(said) : said;
}

function fingerprintOf({ type, content }: Fields): string {
  return digest(stringOf(type) ?? '', textBlocks(content).join('').replace(/\s+/g, ''));
}
