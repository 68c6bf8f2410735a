import { parsedOf } from '../../chats/parsed.js';
import type { Message } from '../../chats/types.js';
import type { Place } from '../../common/finding.js';
import type { ParsedMessage } from '../internal-types.js';
import { splitIntoParts, unseenCuts } from '../text/parts.js';
import type { Part } from '../types.js';

/** A message with no tag. Few are ever published, so it is parsed and split only when its `parts` are read. */
export class UntaggedMessage implements ParsedMessage {
  /** A copy made with `...` takes only an object's own properties, and all can share this one. */
  static readonly #lazyParts = {
    enumerable: true,
    get(this: UntaggedMessage): Part[] {
      this.#parts ??= splitIntoParts(this.#message.text, unseenCuts(parsedOf(this.#message)));
      return this.#parts;
    },
    set(this: UntaggedMessage, parts: Part[]): void {
      this.#parts = parts;
    },
  };

  readonly id: string;
  readonly parent: string | null;
  readonly depth: number;
  readonly kept: boolean;
  readonly role: Message['role'];
  readonly time: string | null;
  readonly place: Place;
  declare parts: Part[];
  readonly #message: Message;
  #parts: Part[] | undefined;

  constructor(message: Message, depth: number) {
    this.id = message.id;
    this.parent = message.parent;
    this.depth = depth;
    this.kept = message.kept;
    this.role = message.role;
    this.time = message.time;
    this.place = { path: message.origin.path, line: message.origin.marks[0]?.line ?? null };
    this.#message = message;
    Object.defineProperty(this, 'parts', UntaggedMessage.#lazyParts);
  }
}
