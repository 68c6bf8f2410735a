import type { Part } from '../types.js';
import { anchorsOf, append, GAP } from './parts.js';

const MASKED = /\[masked\]|\[edited\]|~/;
/** In characters. */
const TELLING = { least: 16, enough: 24 };

/** Puts some savepoints of a message's collected copy into its live text, each below the line that it followed. */
export function withAnchorsOf(copy: Part[], live: Part[], wanted: Set<string>): Part[] {
  const present = anchorsOf(live);
  return [...anchorsOf(copy)]
    .filter(([id]) => wanted.has(id) && !present.has(id))
    .reduceRight((parts, [id, index]) => insertedBelow(lineBefore(copy, index), id, parts), live);
}

/** Whether the live text has the lines that those savepoints followed. */
export function hasLinesOf(copy: Part[], live: Part[], wanted: Set<string>): boolean {
  const anchors = [...anchorsOf(copy)].filter(([id]) => wanted.has(id));
  return anchors.every(([, index]) => indexOfWords(unmaskedWordsOf(lineBefore(copy, index)), live) !== -1);
}

/** Whether the live text has the start or the end of some line of the copy that is too long to be there by chance. */
export function sharesLine(copy: Part[], live: Part[]): boolean {
  const lines = copy.flatMap((part) => ('text' in part ? part.text.split('\n') : [])).map(unmaskedWordsOf);
  return lines
    .filter((words) => words.trim().length >= TELLING.least)
    .flatMap((words) => [words.slice(0, TELLING.enough), words.slice(-TELLING.enough)])
    .some((words) => indexOfWords(words, live) !== -1);
}

/** The copy, with a gap for each line that the live text lacks. */
export function withOnlyLinesOf(copy: Part[], live: Part[]): Part[] {
  const isThere = (line: string) => line.split(MASKED).every((words) => indexOfWords(words.trim(), live) !== -1);
  const parts: Part[] = [];
  for (const part of copy) {
    const pieces = 'text' in part ? part.text.split(/(?<=\n)/).map((text) => (isThere(text) ? { text } : GAP)) : [part];
    for (const piece of pieces) append(parts, piece);
  }
  return parts;
}

function lineBefore(parts: Part[], index: number): string {
  const texts = parts.slice(0, index).flatMap((part) => ('text' in part ? part.text : []));
  return texts.join('').trimEnd().split('\n').at(-1) ?? '';
}

/** The copy is masked, so a line is known by what masking has left of it. */
function unmaskedWordsOf(line: string): string {
  return line.split(MASKED).sort((a, b) => b.length - a.length)[0] ?? '';
}

function indexOfWords(words: string, parts: Part[]): number {
  return parts.findIndex((part) => 'text' in part && part.text.includes(words));
}

/** Without that line, the savepoint goes last. */
function insertedBelow(line: string, savepoint: string, parts: Part[]): Part[] {
  const words = unmaskedWordsOf(line);
  const index = words.trim() ? indexOfWords(words, parts) : -1;
  const part = parts[index];
  if (!part || !('text' in part)) return [...parts, { text: '\n\n' }, { savepoint }, { text: '\n' }];
  const isWholeLine = `\n${part.text}\n`.includes(`\n${line}\n`);
  const start = isWholeLine ? `\n${part.text}\n`.indexOf(`\n${line}\n`) : part.text.indexOf(words);
  const end = `${part.text}\n`.indexOf('\n', start);
  return parts.toSpliced(
    index,
    1,
    { text: `${part.text.slice(0, end)}\n\n` },
    { savepoint },
    { text: `\n${part.text.slice(end)}` },
  );
}
