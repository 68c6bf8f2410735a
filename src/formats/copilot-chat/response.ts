// A response is a list of parts. Besides the reply's words, they hold plans and questions, and the person's answers.
import { type Fields, fieldsOf, isFields, listOf, stringOf } from '../../common/json.js';
import { cleanText } from '../shared/clean-text.js';
import { joinBlocks, speech, textBlocks } from '../shared/messages.js';
import type { Picked, Speech } from '../types.js';

/** What is left of a fence whose code was an edit to a file. */
const EMPTY_FENCE = /^(`{3,})\w*\n\s*\1$/gm;
/** VS Code gives this answer itself when it is left to work alone. */
const AUTOMATIC_ANSWER = /^The user is not available/;

/** `name` is unique within the response, and stays as the response grows. */
type Named = Speech & { name: string };

export function messagesInResponse(response: unknown): Named[] {
  const parts = listOf(response).map(fieldsOf);
  const messages: Named[] = [];
  let start = 0;
  const addWords = (end: number) => {
    const said = wordsOf(parts.slice(start, end));
    const isFirst = !messages.some(({ name }) => name === 'reply');
    if (said.role) messages.push({ ...said, name: isFirst ? 'reply' : `words ${start}` });
    start = end;
  };
  for (const [index, part] of parts.entries()) {
    const asides = asidesIn(part);
    if (asides.length > 0) addWords(index);
    for (const [at, aside] of asides.entries())
      messages.push({ ...aside, isAside: true, name: `aside ${index} ${at}` });
  }
  addWords(parts.length);
  return messages;
}

function wordsOf(parts: Fields[]): Speech {
  const pieces = parts.map(({ kind, value, name, inlineReference }) => {
    if (kind === undefined) return stringOf(value) ?? '';
    return kind === 'inlineReference' ? `\`${stringOf(name) ?? nameOf(fieldsOf(inlineReference))}\`` : '\0';
  });
  const text = pieces.join('').replace(/\s*\0[\s\0]*/g, '\n\n');
  return speech('assistant', text.replace(EMPTY_FENCE, ''));
}

/** A symbol's name, or a file's without its folders. */
function nameOf({ name, path, uri }: Fields): string {
  const file = stringOf(path ?? fieldsOf(uri).path);
  return stringOf(name) ?? file?.split('/').at(-1) ?? '…';
}

function asidesIn(part: Fields): Speech[] {
  const asides = part.kind === 'planReview' ? reviewOf(part) : part.kind === 'questionCarousel' ? answersOf(part) : [];
  return asides.filter(({ role, picks }) => role || picks);
}

function reviewOf({ content, data }: Fields): Speech[] {
  const feedback = speech('user', joinBlocks(textBlocks(fieldsOf(data).feedback)));
  const isApproved = fieldsOf(data).rejected === false && !feedback.role;
  const picks: Picked[] | undefined = isApproved ? [{ plan: true }] : undefined;
  return [{ ...speech('assistant', textOf(content)), ...(picks && { picks }) }, feedback];
}

/** An option that was only picked is in the model's words. What is typed for a terminal may be a password. */
function answersOf({ questions, data, terminalId }: Fields): Speech[] {
  const [typed, picks]: [string[], Picked[]] = [[], []];
  for (const { id, title, message, options, defaultValue } of terminalId ? [] : listOf(questions).map(fieldsOf)) {
    const labels = new Map(listOf(options).map((one) => [fieldsOf(one).value, textOf(fieldsOf(one).label)]));
    const answer = fieldsOf(data)[stringOf(id) ?? ''];
    const { selectedValue, selectedValues, freeformValue } = fieldsOf(answer);
    const values = isFields(answer) ? [selectedValue, ...listOf(selectedValues)] : [answer].flat();
    const picked = values.flatMap((value) => (value !== undefined && labels.get(value)) || []);
    if (picked.length > 0) picks.push({ question: textOf(message) || textOf(title), answer: picked.join(', ') });
    const written = isFields(answer) ? freeformValue : picked.length === 0 && answer !== defaultValue && answer;
    typed.push(...textBlocks(written).filter((text) => !AUTOMATIC_ANSWER.test(text)));
  }
  // The picks come first, since they belong to the message that asked.
  return [{ ...speech(null, ''), ...(picks.length > 0 && { picks }) }, speech('user', joinBlocks(typed))];
}

/** Markdown is a string, or an object that holds one. */
function textOf(markdown: unknown): string {
  return cleanText(stringOf(markdown) ?? stringOf(fieldsOf(markdown).value) ?? '');
}
