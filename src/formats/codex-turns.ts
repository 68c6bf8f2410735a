// Codex logs most messages twice: as the screen showed them, and as the model saw them, mixed with injected text.

import { type Fields, fieldsOf, stringOf } from '../common/json.js';
import { joinBlocks, type Speech, speech, textBlocks } from '../sources/entry.js';
import { timeOf } from '../sources/time.js';
import type { Position } from '../sources/transcript.js';
import { withoutInjected } from './injected.js';

export interface Utterance extends Speech {
  onScreen: boolean;
  time: number | null;
  line: number | null;
  place: { ordinal: number | null; index: number; byte: number };
}

/** To the model, any block that is one whole element is context, whatever a later version calls it. */
const INJECTED_FOR_MODEL =
  /^\s*(?:#\sAGENTS\.md|Warning: apply_patch|<skill>|<\/?image\b|<(?!savepoint)([a-z][\w-]*)\b[^<>\n]*>.*<\/\1\b[^<>\n]*>\s*$)/is;
const INJECTED_ON_SCREEN = /^\s*(?:#\sAGENTS\.md\sinstructions|<skill>)/;
const REQUEST_HEADING = /^##\sMy\srequest(?:\sfor\sCodex)?:/m;

/** Gathers records into turns. For each role in a turn, it keeps the screen's view if there is one. */
export class TurnSplitter {
  private utterances: Utterance[] = [];
  private id: string | null = null;
  /** Newer logs say where a turn starts and ends. In older ones, a prompt starts it. */
  private isMarked = false;
  private hasReply = false;
  private hasScreenPrompt = false;

  constructor(private readonly onTurn: (utterances: Utterance[], turnId: string | null) => void) {}

  add(record: Fields, { line, byte }: Position): void {
    const payload = fieldsOf(record.payload);
    if (record.type === 'turn_context' || payload.type === 'task_started') this.start(stringOf(payload.turn_id));
    if (payload.type === 'task_started') this.isMarked = true;
    if (payload.type === 'task_complete' || payload.type === 'turn_aborted') this.isMarked = false;

    const onScreen = record.type === 'event_msg';
    const said = onScreen ? shownBy(payload) : seenByModel(record.type === 'response_item' ? payload : record);
    if (!said?.role || (said.text === '' && !onScreen)) return;
    const isNewPrompt = said.role === 'user' && (this.hasReply || (onScreen && this.hasScreenPrompt));
    if (isNewPrompt && !this.isMarked) this.end();
    this.hasReply ||= said.role === 'assistant';
    this.hasScreenPrompt ||= said.role === 'user' && onScreen;
    const place = { ordinal: typeof record.ordinal === 'number' ? record.ordinal : null, index: (line ?? 1) - 1, byte };
    this.utterances.push({ ...said, onScreen, time: timeOf(record.timestamp), line, place });
  }

  end(): void {
    const rolesOnScreen = new Set(this.utterances.filter(({ onScreen }) => onScreen).map(({ role }) => role));
    const kept = this.utterances.filter(({ onScreen, role }) => onScreen || !rolesOnScreen.has(role));
    this.onTurn(
      kept.filter(({ text }) => text !== ''),
      this.id,
    );
    [this.utterances, this.id, this.isMarked, this.hasReply, this.hasScreenPrompt] = [[], null, false, false, false];
  }

  private start(id: string | null): void {
    if (id === null || id === this.id) return;
    if (this.id !== null || this.hasReply) this.end();
    this.id = id;
  }
}

function shownBy({ type, message, item, kind }: Fields): Speech | null {
  const { type: itemType, content } = type === 'item_completed' ? fieldsOf(item) : { type, content: message };
  if (itemType === 'agent_message' || itemType === 'AgentMessage') return reply(content);
  const isPrompt = (itemType === 'user_message' || itemType === 'UserMessage') && (kind ?? 'plain') === 'plain';
  return isPrompt ? prompt(content, INJECTED_ON_SCREEN) : null;
}

function seenByModel({ type, role, content, channel }: Fields): Speech | null {
  if (type !== 'message' || channel === 'analysis') return null;
  if (role === 'assistant') return reply(content);
  return role === 'user' ? prompt(content, INJECTED_FOR_MODEL) : null;
}

function reply(content: unknown): Speech {
  return speech('assistant', withoutInjected(joinBlocks(textBlocks(content))));
}

function prompt(content: unknown, injected: RegExp): Speech {
  const typed = textBlocks(content).map((block) => {
    const text = withoutInjected(block);
    if (injected.test(text)) return '';
    // An editor puts its open files and selection first.
    return text.split(REQUEST_HEADING).at(-1)?.replace(/^ /, '') ?? '';
  });
  // A prompt with no words, such as an image, still shows that the screen has a view of this turn.
  return { role: 'user', text: speech('user', joinBlocks(typed)).text };
}
