// Notes the tags in everything that a file holds, so that one which no message shows can be accounted for.
import { digest } from '../../common/digest.js';
import { parseJson, unescapeJson } from '../../common/json.js';
import type { Chunks } from '../../files/types.js';
import { readTags, type Tag } from '../../tags/read-tags.js';
import { cleanText } from '../shared/clean-text.js';
import { mayHoldTag, TAG_WORD } from '../shared/messages.js';
import { linesIn } from '../shared/prose.js';
import type { Prose } from '../types.js';

const MAX_WAITING = 32;
/** A tool that reads a note numbers its lines, and the tag must still be known as the note's. */
const LINE_NUMBER = /^ {0,8}\d{1,8}[→\t]/gm;

export interface TagPlace {
  key: string;
  line: number | null;
  /** True when its whole file was taken for a tool's, by its name. */
  isInToolFile?: boolean;
}

/** JSON that fails this cannot hold a tag, however it is escaped or coloured. Two tests are faster than one. */
export function maySpellTag(json: string): boolean {
  return TAG_WORD.test(json) || (json.includes('\\u00') && /\\u00[14-7]/.test(json));
}

/** For a file that could not be read, and is worth a finding only if a tag was lost with it. */
export async function holdsTag(chunks: Chunks): Promise<boolean> {
  let before = '';
  for await (const chunk of chunks) {
    const text = before + chunk.toString('latin1');
    if (mayHoldTag({ text: unescapeJson(text) })) return true;
    before = text.slice(-64);
  }
  return false;
}

/** By this, the same tag is known again in another place. */
export function keyOf({ record }: Tag): string {
  return digest(String(record.timestamp), record.headline);
}

function tagsIn(text: string): Tag[] {
  return mayHoldTag({ text }) ? readTags(text).tags : [];
}

export class TagTally {
  /** Strings wait a while before they are parsed, since most turn out to be messages. */
  private readonly waiting = new Map<string, number | null>();
  private readonly places = new Map<string, TagPlace>();

  /** Takes in every string of some JSON. */
  readonly addValue = (value: unknown, line: number | null = null): void => {
    for (const text of stringsWithTags(value)) {
      if (this.waiting.size === MAX_WAITING) this.parseWaiting();
      if (!this.waiting.has(text)) this.waiting.set(text, line);
    }
  };

  readonly addProse = (prose: Prose): void => {
    const tags = tagsIn(prose.text);
    const lines = linesIn(
      prose,
      tags.map(({ start }) => start),
    );
    for (const [index, tag] of tags.entries()) this.note({ key: keyOf(tag), line: lines[index] ?? null });
  };

  /** Spares a text that is known to be visible from being parsed here. */
  skip(text: string): void {
    this.waiting.delete(text.trim());
  }

  finish(): TagPlace[] {
    this.parseWaiting();
    return [...this.places.values()];
  }

  private parseWaiting(): void {
    for (const [text, line] of this.waiting) {
      for (const tag of tagsIn(text.replace(LINE_NUMBER, ''))) this.note({ key: keyOf(tag), line });
    }
    this.waiting.clear();
  }

  private note(place: TagPlace): void {
    if (!this.places.has(place.key)) this.places.set(place.key, place);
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
    if (typeof value !== 'string' || !TAG_WORD.test(value)) continue;
    // A tool's arguments are often JSON inside a string.
    const nested = value.startsWith('{"') ? parseJson(value) : undefined;
    const text = nested ? '' : cleanText(value);
    if (nested) unvisited.push(nested);
    else if (mayHoldTag({ text })) yield text.trim();
  }
}
