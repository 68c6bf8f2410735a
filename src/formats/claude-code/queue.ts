import { addTo } from '../../common/group.js';
import { asInjected, loggedWords, SILENCE } from '../shared/messages.js';
import type { LogMessage } from '../types.js';

/** Prompts typed mid-turn. Each stands as a message unless another record delivers its text or it is taken back. */
export class PromptQueue {
  /** Null stands for something in the queue that is not a prompt. */
  private waiting: (LogMessage | null)[] = [];
  private taken = 0;
  private readonly undelivered = new Map<string, LogMessage[]>();

  add(message: LogMessage | null): void {
    this.waiting.push(message);
    if (message) addTo(this.undelivered, loggedWords(message), message);
  }

  takeOldest(): void {
    this.taken = Math.min(this.taken + 1, this.waiting.length);
  }

  withdrawWaiting(): void {
    for (const message of this.waiting.slice(this.taken)) Object.assign(message ?? {}, SILENCE);
    this.waiting = [];
    this.taken = 0;
  }

  /** Something that was queued has turned out to come from another program, and not from the person. */
  disown(text: string): void {
    const message = this.undelivered.get(text)?.pop();
    if (message) Object.assign(message, asInjected(message));
  }

  /** Several waiting prompts can be delivered as the lines of one. */
  deliver(text: string): void {
    if (this.undelivered.size === 0) return;
    for (const part of this.undelivered.has(text) ? [text] : text.split('\n')) {
      Object.assign(this.undelivered.get(part)?.pop() ?? {}, SILENCE);
    }
  }
}
