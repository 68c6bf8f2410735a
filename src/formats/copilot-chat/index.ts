import { join } from 'node:path';
import { type Fields, fieldsOf, isFields, listOf, stringOf } from '../../common/json.js';
import type { RecordPosition } from '../../files/json-records.js';
import { withoutInjected } from '../shared/injected.js';
import { marksAt, SILENCE, speech, withPicksOnTalk } from '../shared/messages.js';
import { timeOf } from '../shared/time.js';
import { workspaceFolder } from '../shared/workspace.js';
import type { Log, LogMessage, LogReader, Omission, StreamedFormat } from '../types.js';
import { messagesInResponse } from './response.js';

const [WHOLE, SET, PUSH, DELETE] = [0, 1, 2, 3];

/** GitHub Copilot in VS Code. A session is one object, or a list of edits to that object. */
export const copilotChat: StreamedFormat = {
  name: 'copilot-chat',
  tool: 'GitHub Copilot in VS Code',
  places: ['Code', 'Code - Insiders', 'VSCodium'].flatMap((editor) => [
    `$APP_SETTINGS/${editor}/User/workspaceStorage`,
    `$APP_SETTINGS/${editor}/User/globalStorage/emptyWindowChatSessions`,
  ]),
  recognises: (record) => sessionIn(record) !== null,
  sharedIds: (record) => [stringOf(sessionIn(record)?.sessionId)],
  open: () => new SessionReader(),
  lookUp: ({ file }, readText) => ({ folder: workspaceFolder(join(file.path, '../..'), readText) }),
};

function sessionIn(record: Fields): Fields | null {
  const session = record.kind === WHOLE ? fieldsOf(record.v) : record;
  return Array.isArray(session.requests) && ('responderUsername' in session || 'creationDate' in session)
    ? session
    : null;
}

/** A prompt and its reply, as the last edit left them. */
interface Exchange {
  request: Fields;
  previous: string | null;
  promptLine: number | null;
  replyLine: number | null;
}

class SessionReader implements LogReader {
  readonly messages: LogMessage[] = [];
  private session: Fields = {};
  /** Those that an edit has dropped stay here, as a branch that was left. */
  private readonly exchanges = new Map<string, Exchange>();
  private last: string | null = null;

  add(record: Fields, { line }: RecordPosition): void {
    const path = listOf(record.k);
    const whole = sessionIn(record);
    if (whole) this.session = whole;
    else applyEdit(this.session, path, record);
    if (!whole && path[0] !== 'requests') return;

    this.last = null;
    for (const [index, request] of listOf(this.session.requests).map(fieldsOf).entries()) {
      const id = stringOf(request.requestId) ?? `#${index}`;
      const exchange = this.exchanges.get(id) ?? { request, previous: this.last, promptLine: line, replyLine: line };
      if (path[1] === index && path[2] === 'response') exchange.replyLine = line;
      this.exchanges.set(id, Object.assign(exchange, { request }));
      if (!request.shouldBeRemovedOnSend) this.last = id;
    }
  }

  finish(): Log {
    /** For each request, the last message of its reply. */
    const ends = new Map<string | null, string>();
    const messages = [...this.exchanges].flatMap(([id, { request, previous, promptLine, replyLine }]) => {
      const time = timeOf(request.timestamp);
      const own: LogMessage[] = [
        { id, parent: ends.get(previous) ?? null, ...promptOf(request), time, marks: marksAt(promptLine) },
      ];
      for (const { name, ...said } of messagesInResponse(request.response))
        own.push({ id: `${id} ${name}`, parent: own.at(-1)?.id ?? null, ...said, time, marks: marksAt(replyLine) });
      ends.set(id, own.at(-1)?.id ?? id);
      return withPicksOnTalk(own);
    });
    const { sessionId, customTitle, lastMessageDate } = this.session;
    return {
      messages,
      session: stringOf(sessionId),
      title: stringOf(customTitle),
      updated: timeOf(lastMessageDate),
      leaf: ends.get(this.last) ?? null,
    };
  }
}

function applyEdit(session: Fields, path: unknown[], { kind, v: value, i: length }: Fields): void {
  const holder = path.slice(0, -1).reduce(childOf, session);
  const key = stringOf(path.at(-1));
  const isPlace = Array.isArray(holder) ? /^\d+$/.test(key ?? '') && Number(key) <= holder.length : isFields(holder);
  if (key === null || key === '__proto__' || !isPlace) return;
  const list = listOf(childOf(holder, key)).slice(0, typeof length === 'number' ? length : undefined);
  if (kind === SET || kind === DELETE) (holder as Fields)[key] = value;
  if (kind === PUSH) (holder as Fields)[key] = list.concat(listOf(value));
}

function childOf(holder: unknown, step: unknown): unknown {
  const key = stringOf(step) ?? '';
  return typeof holder === 'object' && holder && Object.hasOwn(holder, key) ? (holder as Fields)[key] : undefined;
}

function promptOf({ message, variableData, isSystemInitiated, confirmation }: Fields) {
  // Pressing a button such as "Continue" is logged as a prompt too.
  if (isSystemInitiated || confirmation) return SILENCE;
  const attached = listOf(fieldsOf(variableData).variables).filter((one) => fieldsOf(one).kind === 'image');
  const images = attached.map((): Omission => 'Image');
  return speech('user', withoutInjected(stringOf(fieldsOf(message).text) ?? ''), images);
}
