// Codex logs most messages twice: as the screen showed them, and as the model saw them, mixed with injected text.

import { type Fields, fieldsOf, jsonIn, listOf, stringOf } from '../../common/json.js';
import type { RecordPosition } from '../../files/json-records.js';
import { withoutInjected } from '../shared/injected.js';
import { asInjected, joinBlocks, loggedWords, omissionsIn, speech, textBlocks } from '../shared/messages.js';
import { timeOf } from '../shared/time.js';
import { CODEX_INSTRUCTIONS, FROM_ANOTHER_PROGRAM } from '../shared/tool-prompts.js';
import type { Speech } from '../types.js';

export interface CodexSpeech extends Speech {
  /** An aside is a plan or a typed answer, which has no twin in the other view. */
  view: 'screen' | 'model' | 'aside';
  time: number | null;
  line: number | null;
  place: { ordinal: number | null; index: number; byte: number };
}

/** To the model, any block that is one whole element is context, whatever a later version calls it. */
const INJECTED_FOR_MODEL =
  /^\s*(?:#\sAGENTS\.md|Warning: apply_patch|<skill>|<\/?image\b|<(?!savepoint)([a-z][\w-]*)\b[^<>\n]*>.*<\/\1\b[^<>\n]*>\s*$)/is;
const TYPED_ANSWER = 'user_note: ';
const REQUEST_HEADING = /^##\sMy\srequest(?:\sfor\sCodex)?:/m;

/** Gathers records into turns. For each role in a turn, it keeps the screen's view if there is one. */
export class TurnSplitter {
  private said: CodexSpeech[] = [];
  private id: string | null = null;
  /** Newer logs say where a turn starts and ends. In older ones, a prompt starts it. */
  private isMarked = false;
  private hasReply = false;
  private hasScreenPrompt = false;
  /** The questions that were put to the person, by the id of their call. */
  private readonly questions = new Map<unknown, Fields[]>();

  constructor(private readonly onTurn: (said: CodexSpeech[], turnId: string | null) => void) {}

  add(record: Fields, { line, byte }: RecordPosition): void {
    const payload = fieldsOf(record.payload);
    if (record.type === 'turn_context' || payload.type === 'task_started') this.start(stringOf(payload.turn_id));
    if (payload.type === 'task_started') this.isMarked = true;
    if (payload.type === 'task_complete' || payload.type === 'turn_aborted') this.isMarked = false;

    const place = { ordinal: typeof record.ordinal === 'number' ? record.ordinal : null, index: (line ?? 1) - 1, byte };
    const keep = (words: Speech, view: CodexSpeech['view']) =>
      this.said.push({ view, time: timeOf(record.timestamp), line, place, ...words });
    this.addPicks(payload);
    const aside = this.asideIn(payload);
    if (aside.role) keep({ ...aside, isAside: true }, 'aside');

    const onScreen = record.type === 'event_msg';
    const words = onScreen ? shownBy(payload) : seenByModel(record.type === 'response_item' ? payload : record);
    if (!words?.role || (loggedWords(words) === '' && !onScreen)) return;
    const isNewPrompt = words.role === 'user' && (this.hasReply || (onScreen && this.hasScreenPrompt));
    if (isNewPrompt && !this.isMarked) this.end();
    this.hasReply ||= words.role === 'assistant';
    this.hasScreenPrompt ||= words.role === 'user' && onScreen;
    keep(words, onScreen ? 'screen' : 'model');
  }

  end(): void {
    const rolesOnScreen = new Set(this.said.filter(({ view }) => view === 'screen').map(({ role }) => role));
    const kept = this.said.filter(({ view, role }) => view !== 'model' || !rolesOnScreen.has(role));
    // Where the model's view stands in for the screen's, it has the plan in it already.
    const isRepeat = ({ view, role, text }: CodexSpeech) =>
      view === 'aside' &&
      kept.some((other) => other.view === 'model' && other.role === role && other.text.includes(text));
    this.onTurn(
      kept.filter((words) => (loggedWords(words) || words.omissions) && !isRepeat(words)),
      this.id,
    );
    [this.said, this.id, this.isMarked, this.hasReply, this.hasScreenPrompt] = [[], null, false, false, false];
  }

  private asideIn(payload: Fields): Speech {
    const { type, item, name, call_id, arguments: asked } = payload;
    if (type === 'item_completed' && fieldsOf(item).type === 'Plan') return reply(fieldsOf(item).text);
    if (name === 'request_user_input') this.questions.set(call_id, listOf(jsonIn(asked).questions).map(fieldsOf));
    const typed = this.answersIn(payload).filter(({ answer }) => answer.startsWith(TYPED_ANSWER));
    return speech('user', joinBlocks(typed.map(({ answer }) => answer.slice(TYPED_ANSWER.length))));
  }

  /** The last message may be there in two views, of which only one is kept. */
  private addPicks(payload: Fields): void {
    const picks = this.answersIn(payload).filter(({ answer, labels }) => labels.includes(answer));
    if (picks.length === 0) return;
    for (const said of this.said.filter(({ text }) => text === this.said.at(-1)?.text))
      said.picks = [...(said.picks ?? []), ...picks.map(({ question, answer }) => ({ question, answer }))];
  }

  private answersIn({ type, call_id, output }: Fields) {
    return ((type === 'function_call_output' && this.questions.get(call_id)) || [])
      .filter(({ isSecret, is_secret }) => !isSecret && !is_secret)
      .flatMap(({ id, question, options }) =>
        textBlocks(fieldsOf(fieldsOf(jsonIn(output).answers)[stringOf(id) ?? '']).answers).map((answer) => ({
          question: joinBlocks(textBlocks(question)),
          labels: listOf(options).map((option) => fieldsOf(option).label),
          answer,
        })),
      );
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
  return isPrompt ? prompt(content, CODEX_INSTRUCTIONS) : null;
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
  const said = speech('user', joinBlocks(typed), omissionsIn(content));
  // A prompt with no words still shows that the screen has a view of this turn.
  return { ...(FROM_ANOTHER_PROGRAM.test(said.text) ? asInjected(said) : said), role: 'user' };
}
