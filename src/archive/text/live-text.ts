import { parsedOf } from '../../chats/parsed.js';
import type { Conversation } from '../../chats/types.js';
import { unseenSpans, without } from '../../tags/unseen.js';
import { withoutLinkTargets } from '../masking/link-targets.js';
import type { Part } from '../types.js';
import { append, GAP } from './parts.js';

const MASKED = /\[masked\]|\[edited\]|~/;
const COMMENT_MARK = /<\/?private>|<!--|-->|%%/gi;
/** In characters. A shorter line may be in any chat, and this much of a longer one tells it apart. */
const [SHORTEST_LINE, TELLING] = [16, 24];

/** A chat's words as they are now, to compare with a collected copy, which is masked and may be cut. */
export class LiveText {
  readonly #shown: string;
  readonly #comments: string[];

  constructor({ messages }: Conversation) {
    const parsed = messages.map(parsedOf);
    this.#shown = parsed.map((one) => withoutLinkTargets(without(one.text, unseenSpans(one)))).join('\n');
    this.#comments = parsed.flatMap(({ text, comments }) =>
      comments.flatMap(({ start, end }) => text.slice(start, end).replace(COMMENT_MARK, '').trim() || []),
    );
  }

  /** Whether it has the start or the end of one of their lines, even in a comment. */
  resembles(parts: Part[]): boolean {
    const all = [this.#shown, ...this.#comments].join('\n');
    return tellingLinesOf(parts).some(
      (words) => all.includes(words.slice(0, TELLING)) || all.includes(words.slice(-TELLING)),
    );
  }

  hasMostOf(parts: Part[]): boolean {
    const lines = tellingLinesOf(parts);
    return lines.length > 1 && lines.filter((line) => this.#shown.includes(line)).length * 2 > lines.length;
  }

  hidesPartOf(line: string): boolean {
    const pieces = unmaskedPiecesOf(line);
    const overlaps = (comment: string) => line.includes(comment) || pieces.every((words) => comment.includes(words));
    return !this.#has(line) && this.#comments.some(overlaps);
  }

  /** With a gap for each line that the chat no longer shows. */
  withoutLostLines(parts: Part[]): Part[] {
    const left: Part[] = [];
    for (const part of parts) {
      const lines = 'text' in part ? part.text.split(/(?<=\n)/) : undefined;
      for (const piece of lines?.map((text) => (this.#has(text) ? { text } : GAP)) ?? [part]) append(left, piece);
    }
    return left;
  }

  #has(line: string): boolean {
    return unmaskedPiecesOf(line).every((words) => this.#shown.includes(words));
  }
}

function tellingLinesOf(parts: Part[]): string[] {
  const lines = parts.flatMap((part) => ('text' in part ? part.text.split('\n').flatMap(unmaskedPiecesOf) : []));
  return lines.filter(({ length }) => length >= SHORTEST_LINE);
}

function unmaskedPiecesOf(line: string): string[] {
  return line.split(MASKED).flatMap((words) => words.trim() || []);
}
