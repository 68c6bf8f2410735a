import { groupBy } from '../../common/group.js';
import type { ParsedConversation, ParsedMessage } from '../internal-types.js';

export const MESSAGES_BEFORE = 4;

/** Finds one's way around a conversation, which may be whole or a collected outline. */
export class MessageTree {
  readonly conversation: ParsedConversation;
  readonly #messages: Map<string | null, ParsedMessage>;
  readonly #children: Map<string | null, ParsedMessage[]>;
  readonly #onHeadBranch = new Set<ParsedMessage>();
  readonly #leaves = new Map<ParsedMessage | undefined, ParsedMessage>();

  constructor(conversation: ParsedConversation) {
    this.conversation = conversation;
    this.#messages = new Map(conversation.messages.map((message) => [message.id, message]));
    this.#children = groupBy(conversation.messages, (message) => message.parent);
    for (let message = this.get(conversation.head); message; message = this.get(message.parent))
      this.#onHeadBranch.add(message);
    for (const message of conversation.messages.toReversed())
      this.#leaves.set(message, this.#leaves.get(this.#next(message)) ?? message);
  }

  get(id: string | null): ParsedMessage | undefined {
    return this.#messages.get(id);
  }

  /** The messages of an excerpt that come before this one, oldest first. */
  before(message: ParsedMessage): ParsedMessage[] {
    const messages: ParsedMessage[] = [];
    const firstDepth = message.depth - MESSAGES_BEFORE;
    for (let above = this.get(message.parent); above && above.depth >= firstDepth; above = this.get(above.parent)) {
      messages.unshift(above);
    }
    return messages;
  }

  /** The reply on this message's own branch. */
  after(message: ParsedMessage): ParsedMessage[] {
    return this.replies(message).filter((reply) => reply === this.#next(message));
  }

  /** The replies on every branch. */
  replies(message: ParsedMessage): ParsedMessage[] {
    return (this.#children.get(message.id) ?? []).filter((child) => child.depth === message.depth + 1);
  }

  /** These messages and all that their excerpts could show, on any branch. */
  near(ids: string[]): Set<ParsedMessage> {
    const messages = [...new Set(ids)].flatMap((id) => this.get(id) ?? []);
    return new Set(messages.flatMap((message) => [...this.before(message), message, ...this.replies(message)]));
  }

  lastOnBranchOf(message: ParsedMessage): ParsedMessage {
    return this.#leaves.get(message) ?? message;
  }

  /** The given messages, the ends of their branches and every fork above those, each tied to its nearest listed ancestor. */
  outline(messages: ParsedMessage[]): ParsedMessage[] {
    const ends = [...messages.map((message) => this.lastOnBranchOf(message)), this.get(this.conversation.head)];
    const listed = new Set([...messages, ...ends]);
    const forks = new Set<string | null>();
    const visited = new Set<ParsedMessage>();
    for (const end of ends) {
      for (let message = end; message && !visited.has(message); message = this.get(message.parent)) {
        visited.add(message);
        if ((this.#children.get(message.parent)?.length ?? 0) > 1) forks.add(message.parent);
      }
    }

    const nearestListed = new Map<string | null, string | null>();
    return this.conversation.messages.flatMap((message) => {
      const parent = nearestListed.get(message.parent) ?? null;
      const isListed = listed.has(message) || forks.has(message.id) || forks.has(message.parent);
      nearestListed.set(message.id, isListed ? message.id : parent);
      return isListed ? [{ ...message, parent }] : [];
    });
  }

  #next(message: ParsedMessage): ParsedMessage | undefined {
    // After a rewind with no new prompt, a kept message has only replies that were left.
    const children = (this.#children.get(message.id) ?? []).filter((child) => child.kept === message.kept);
    return children.find((child) => this.#onHeadBranch.has(child)) ?? children.at(-1);
  }
}
