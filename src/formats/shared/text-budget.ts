import { MAX_TEXT_KEPT } from '../../files/limits.js';
import type { Report } from '../../files/rules.js';
import { mayHoldTag } from './messages.js';

export const ELIDED = '[…]';
/** A message whose words were dropped holds no tag, so nothing will ask for its line. */
const NO_MARKS: unknown[] = [];

/** Bounds the text that one file keeps in memory. Past the limit, only the parts near a tag keep their words. */
export class TextBudget {
  private isExceeded = false;
  private seen = 0;
  private length = 0;
  private lastTag = Number.NEGATIVE_INFINITY;

  /** `reach` is how many parts on each side of a tag are near it. */
  constructor(private readonly reach: number) {}

  /** Called whenever the list may have grown. */
  apply(parts: { text: string; marks?: unknown[] }[]): void {
    for (let part = parts[this.seen]; part; part = parts[++this.seen]) {
      this.length += part.text.length;
      if (this.length > MAX_TEXT_KEPT / 2 && mayHoldTag(part)) this.lastTag = this.seen;
      const behind = parts[this.seen - this.reach];
      const isFar = this.seen - this.lastTag > 2 * this.reach;
      if (this.length <= MAX_TEXT_KEPT || !isFar || !behind?.text || mayHoldTag(behind)) continue;
      behind.text = ELIDED;
      behind.marks &&= NO_MARKS;
      this.isExceeded = true;
    }
  }

  reportTo(report: Report): void {
    if (!this.isExceeded) return;
    report('text-left-out', 'It has over 64 MB of visible text. Past that, only text near a tag is kept.');
  }
}
