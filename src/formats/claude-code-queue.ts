import { addTo } from '../common/group.js';
import { SILENCE } from '../sources/entry.js';
import type { Entry } from '../sources/transcript.js';

/** Prompts typed mid-turn. Each stands as a message unless another record delivers its text or it is taken back. */
export class PromptQueue {
  /** Null stands for something in the queue that is not a prompt. */
  private waiting: (Entry | null)[] = [];
  private taken = 0;
  private readonly undelivered = new Map<string, Entry[]>();

  add(entry: Entry | null): void {
    this.waiting.push(entry);
    if (entry) addTo(this.undelivered, entry.text, entry);
  }

  takeOldest(): void {
    this.taken = Math.min(this.taken + 1, this.waiting.length);
  }

  withdrawWaiting(): void {
    for (const entry of this.waiting.slice(this.taken)) Object.assign(entry ?? {}, SILENCE);
    this.waiting = [];
    this.taken = 0;
  }

  /** Several waiting prompts can be delivered as the lines of one. */
  deliver(text: string): void {
    if (this.undelivered.size === 0) return;
    for (const part of this.undelivered.has(text) ? [text] : text.split('\n')) {
      Object.assign(this.undelivered.get(part)?.pop() ?? {}, SILENCE);
    }
  }
}
