// Notes the tags in everything that a file holds, so that one which no message shows can be accounted for.
import { digest } from '../../common/digest.js';
import { parseJson } from '../../common/json.js';
import { readTags } from '../../tags/read-tags.js';
import { cleanText } from '../shared/clean-text.js';
import { mayHoldTag } from '../shared/messages.js';
import { linesIn, type Prose } from '../shared/prose.js';

const MAX_WAITING = 32;
/** JSON that does not match cannot hold a tag, however it is escaped or coloured. */
export const MAY_SPELL_TAG = /savepoint|timeline|\\u00[14-7]/i;

/** By its key, the same tag is known again in another place. */
export type TagPlace = [key: string, line: number | null];

export function tagKeysIn(text: string): { key: string; start: number }[] {
  const tags = mayHoldTag({ text }) ? readTags(text).tags : [];
  return tags.map(({ record, start }) => ({ key: digest(String(record.timestamp), record.headline), start }));
}

export class TagTally {
  /** Strings wait a while before they are parsed, since most turn out to be messages. */
  private readonly waiting = new Map<string, number | null>();
  private readonly lines = new Map<string, number | null>();

  /** Takes in every string of some JSON. */
  readonly addValue = (value: unknown, line: number | null = null): void => {
    for (const text of stringsWithTags(value)) {
      if (this.waiting.size === MAX_WAITING) this.parseWaiting();
      if (!this.waiting.has(text)) this.waiting.set(text, line);
    }
  };

  readonly addProse = (prose: Prose): void => {
    const tags = tagKeysIn(prose.text);
    const lines = linesIn(
      prose,
      tags.map(({ start }) => start),
    );
    for (const [index, { key }] of tags.entries()) this.note(key, lines[index] ?? null);
  };

  /** Spares a text that is known to be visible from being parsed here. */
  skip(text: string): void {
    this.waiting.delete(text.trim());
  }

  finish(): TagPlace[] {
    this.parseWaiting();
    return [...this.lines];
  }

  private parseWaiting(): void {
    for (const [text, line] of this.waiting) for (const { key } of tagKeysIn(text)) this.note(key, line);
    this.waiting.clear();
  }

  private note(key: string, line: number | null): void {
    if (!this.lines.has(key)) this.lines.set(key, line);
  }
}

/** The strings in some JSON that may hold a tag, in the order in which they were written. */
export function* stringsWithTags(json: unknown): Iterable<string> {
  const unvisited = [json];
  while (unvisited.length > 0) {
    const value = unvisited.pop();
    if (typeof value === 'object' && value !== null) {
      for (const inner of Object.values(value).reverse()) unvisited.push(inner);
    }
    if (typeof value !== 'string' || !/savepoint|timeline/i.test(value)) continue;
    // A tool's arguments are often JSON inside a string.
    const nested = value.startsWith('{"') ? parseJson(value) : undefined;
    // A tool that reads a note numbers its lines, and the tag must still be known as the note's.
    const text = nested ? '' : cleanText(value).replace(/^ {0,8}\d{1,8}[→\t]/gm, '');
    if (nested) unvisited.push(nested);
    else if (mayHoldTag({ text })) yield text.trim();
  }
}
