import { digest } from '../../common/digest.js';
import { type Fields, fieldsOf, isFields, listOf, stringOf } from '../../common/json.js';
import { cleanText } from '../shared/clean-text.js';
import { contentOf, withoutInjected } from '../shared/injected.js';
import {
  asInjected,
  joinBlocks,
  loggedWords,
  marksAt,
  omissionsIn,
  SILENCE,
  shownText,
  speech,
  textBlocks,
} from '../shared/messages.js';
import { timeOf } from '../shared/time.js';
import {
  CLAUDE_NOTICE,
  FROM_ANOTHER_PROGRAM,
  INTERRUPTION,
  OUTPUT_OPENING,
  SLASH_COMMAND,
} from '../shared/tool-prompts.js';
import { approvesPlan, typedRefusalIn } from '../shared/tool-results.js';
import type { LogMessage, Picked, Speech } from '../types.js';

export interface ClaudeMessage extends LogMessage {
  kind?: 'prompt' | 'compaction' | undefined;
  /** Shared by the lines of one reply. */
  reply?: string | null;
  /** What this record picks, which belongs to the message before it. */
  picked?: Picked[];
}

export function messageOf(record: Fields, line: number | null): ClaudeMessage | null {
  const talk = talkIn(record);
  const isMachinery = isFromAnotherProgram(record, talk);
  const aside = talk.role ? SILENCE : asideIn(record);
  const said: Speech = isMachinery ? asInjected(talk) : aside.role ? { ...aside, isAside: true } : talk;
  const time = timeOf(record.timestamp);
  // Nothing can point at a record without an id, so it matters only if it is a message.
  const id = stringOf(record.uuid) ?? (said.role && digest(String(time), loggedWords(said) || shownText(said)));
  if (id === null) return null;

  const isPrompt = record.type === 'user' && !isMachinery && (talk.role || isBareCommand(record));
  const kind: ClaudeMessage['kind'] = isPrompt
    ? 'prompt'
    : record.subtype === 'compact_boundary'
      ? 'compaction'
      : undefined;
  const reply = talk.role === 'assistant' ? stringOf(fieldsOf(record.message).id) : null;
  const { role, text } = said;
  const marks = role ? marksAt(line) : [];
  // An object takes least memory if it is made with all its keys, and most messages need no others.
  const message = { id, parent: parentOf(record), role, text, time, marks, kind, reply, file: undefined };
  const picked = record.type === 'user' && !record.isMeta ? pickedIn(record) : [];
  return Object.assign(message, said, picked.length > 0 && { picked });
}

export function parentOf(record: Fields): string | null {
  return stringOf(record.parentUuid) ?? stringOf(record.logicalParentUuid);
}

/** The words of a prompt that is flagged as machinery. */
export function flaggedPromptIn({ isMeta, message, attachment }: Fields): string {
  const queued = fieldsOf(attachment);
  return isMeta || queued.isMeta ? speech('user', typedIn(queued.prompt ?? fieldsOf(message).content)).text : '';
}

function talkIn(record: Fields): Speech {
  if (isFlaggedAsMachinery(record)) return SILENCE;
  const { content, model } = fieldsOf(record.message);
  if (record.type === 'assistant' && model !== '<synthetic>') {
    const text = withoutInjected(joinBlocks(textBlocks(content)));
    return speech('assistant', text && joinBlocks([text, ...plansIn(content)]));
  }
  if (record.type === 'user') return speech('user', typedIn(content), omissionsIn(content));

  const { type, commandMode = 'prompt', prompt, isMeta } = fieldsOf(record.attachment);
  return type === 'queued_command' && commandMode === 'prompt' && !isMeta ? speech('user', typedIn(prompt)) : SILENCE;
}

/** What is logged as tool traffic, but was shown to the person or typed by them. */
function asideIn(record: Fields): Speech {
  if (record.isMeta) return SILENCE;
  const { content } = fieldsOf(record.message);
  const isReply = record.type === 'assistant';
  const texts = isReply ? plansIn(content) : refusalsIn(content).concat(typedAnswersIn(fieldsOf(record.toolUseResult)));
  return texts.length > 0 ? speech(isReply ? 'assistant' : 'user', joinBlocks(texts)) : SILENCE;
}

function refusalsIn(content: unknown): string[] {
  const failures = blocksIn(content).filter(({ type, is_error }) => type === 'tool_result' && is_error);
  return failures.flatMap((failure) => textBlocks(failure.content).map(typedRefusalIn));
}

function plansIn(content: unknown): string[] {
  const calls = blocksIn(content).filter(({ name }) => name === 'ExitPlanMode');
  return calls.flatMap(({ input }) => textBlocks(fieldsOf(input).plan));
}

function blocksIn(content: unknown): Fields[] {
  return listOf(content).filter(isFields);
}

/** An option that was only picked is in the model's words. */
function typedAnswersIn(result: Fields): string[] {
  return answersIn(result).flatMap(({ answers, isPicked, notes }) => [
    ...answers.filter((one) => !isPicked(one)),
    ...notes,
  ]);
}

function pickedIn({ toolUseResult, message }: Fields): Picked[] {
  const options = answersIn(fieldsOf(toolUseResult)).flatMap(({ question, answers, isPicked }) =>
    answers.filter(isPicked).map((answer) => ({ question: cleanText(question), answer })),
  );
  const isApproval = blocksIn(fieldsOf(message).content).some(
    ({ type, content }) =>
      type === 'tool_result' && approvesPlan(stringOf(content) ?? stringOf(fieldsOf(listOf(content)[0]).text) ?? ''),
  );
  return isApproval ? [{ plan: true }] : options;
}

function answersIn({ questions, answers, annotations }: Fields) {
  return blocksIn(questions).map(({ question, options }) => {
    const key = stringOf(question) ?? '';
    const labels = listOf(options).map((option) => stringOf(fieldsOf(option).label));
    return {
      question: key,
      answers: textBlocks(fieldsOf(answers)[key]),
      isPicked: (answer: string) => labels.includes(answer) || answer.split(', ').every((one) => labels.includes(one)),
      notes: textBlocks(fieldsOf(fieldsOf(annotations)[key]).notes),
    };
  });
}

function isFlaggedAsMachinery(record: Fields): boolean {
  return Boolean(
    record.isMeta || record.isCompactSummary || record.isVisibleInTranscriptOnly || record.sourceToolUseID,
  );
}

function isFromAnotherProgram({ origin, attachment, promptSource }: Fields, talk: Speech): boolean {
  const { kind = 'human' } = fieldsOf(origin ?? fieldsOf(attachment).origin);
  return (
    talk.role === 'user' && (kind !== 'human' || promptSource === 'system' || FROM_ANOTHER_PROGRAM.test(talk.text))
  );
}

function typedIn(content: unknown): string {
  return joinBlocks(
    textBlocks(content).map((block) => {
      const text = withoutInjected(block);
      if (CLAUDE_NOTICE.test(text) || INTERRUPTION.test(text) || OUTPUT_OPENING.test(block)) return '';
      return SLASH_COMMAND.test(text) ? (contentOf(text, 'command-args') ?? '') : text;
    }),
  );
}

/** A bare slash command shows no text, yet a conversation can be rewound to it. */
function isBareCommand(record: Fields): boolean {
  return (
    !isFlaggedAsMachinery(record) &&
    textBlocks(fieldsOf(record.message).content).some((text) => SLASH_COMMAND.test(text))
  );
}
