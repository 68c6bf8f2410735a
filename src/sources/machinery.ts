// Accounts for the tags that are not published because only a log's machinery holds them.

import { digest } from '../common/digest.js';
import type { Finding } from '../common/finding.js';
import { parseJson } from '../common/json.js';
import { readTags } from '../tags/read-tags.js';
import { mayHoldTag } from './candidates.js';
import { cleanText } from './clean-text.js';
import type { Contents, ReadFile } from './reading.js';
import { sourceFinding } from './rules.js';
import type { Transcript } from './transcript.js';

const MAX_WAITING = 32;
const MESSAGE =
  'A tag appears only in machinery, such as tool traffic, thinking or a subagent, so it is not published.';

/** Remembered, because `serve` asks again after every change. */
const keysShown = new WeakMap<Transcript, string[]>();

/** One finding for each tag that no visible text anywhere holds, at the first place where it was seen. */
export function machineryFindings(read: ReadFile[], transcripts: Transcript[]): Finding[] {
  if (!read.some(logsTagItDoesNotShow)) return [];
  const accountedFor = new Set(transcripts.flatMap(keysShownIn));
  const findings: Finding[] = [];
  for (const { file, outcome } of read) {
    for (const [key, line] of outcome.tagsLogged ?? []) {
      if (!accountedFor.has(key)) findings.push(sourceFinding('machinery-tag', MESSAGE, { path: file.path, line }));
      accountedFor.add(key);
    }
  }
  return findings;
}

/** Most logged tags are shown in their own log too, and then the other logs need not be scanned. */
function logsTagItDoesNotShow({ outcome: { tagsLogged, transcripts = [] } }: ReadFile): boolean {
  if (!tagsLogged) return false;
  const shown = new Set(transcripts.flatMap(keysShownIn));
  return tagsLogged.some(([key]) => !shown.has(key));
}

/** By its key, the same tag is known again in another place. */
export function tagsIn(text: string): { key: string; start: number }[] {
  return readTags(text).tags.map(({ record, start }) => ({
    key: digest(String(record.timestamp), record.headline),
    start,
  }));
}

/** Collects the tags in every string of some records. Strings wait a while, since most turn out to be messages. */
export class TagTally {
  private readonly waiting = new Map<string, number | null>();
  private readonly lines = new Map<string, number | null>();

  add(record: unknown, line: number | null): void {
    for (const text of candidatesIn(record)) {
      if (this.waiting.size === MAX_WAITING) this.scanWaiting();
      if (!this.waiting.has(text)) this.waiting.set(text, line);
    }
  }

  /** Spares a text that is known to be visible from being scanned here. */
  skip(text: string): void {
    this.waiting.delete(text.trim());
  }

  finish(): Contents['tagsLogged'] {
    this.scanWaiting();
    return [...this.lines];
  }

  private scanWaiting(): void {
    for (const [text, line] of this.waiting) {
      for (const { key } of tagsIn(text)) if (!this.lines.has(key)) this.lines.set(key, line);
    }
    this.waiting.clear();
  }
}

function keysShownIn(transcript: Transcript): string[] {
  const keys =
    keysShown.get(transcript) ?? transcript.entries.flatMap(({ text }) => tagsIn(text).map(({ key }) => key));
  keysShown.set(transcript, keys);
  return keys;
}

function* candidatesIn(record: unknown): Iterable<string> {
  const unvisited = [record];
  while (unvisited.length > 0) {
    const value = unvisited.pop();
    if (typeof value === 'object' && value !== null) for (const inner of Object.values(value)) unvisited.push(inner);
    if (typeof value !== 'string' || !/savepoint|timeline/i.test(value)) continue;
    // A tool's arguments are often JSON inside a string.
    const nested = value.startsWith('{"') ? parseJson(value) : undefined;
    if (nested) unvisited.push(nested);
    else if (mayHoldTag(cleanText(value))) yield withoutLineNumbers(cleanText(value)).trim();
  }
}

/** A tool that reads a note numbers its lines, and the tag must still be known as the note's. */
function withoutLineNumbers(text: string): string {
  return text.replace(/^ {0,8}\d{1,8}[→\t]/gm, '');
}
