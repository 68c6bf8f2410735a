import type { Part } from '../types.js';
import { anchorsOf } from './parts.js';

/** Puts some savepoints of a message's collected copy into its live text, each below the line that it followed. */
export function withAnchorsOf(copy: Part[], live: Part[], wanted: Set<string>): Part[] {
  const present = anchorsOf(live);
  return [...anchorsOf(copy)]
    .filter(([id]) => wanted.has(id) && !present.has(id))
    .reduceRight((parts, [id, index]) => insertedBelow(lineBefore(copy, index), id, parts), live);
}

export function lineBefore(parts: Part[], index: number): string {
  const texts = parts.slice(0, index).flatMap((part) => ('text' in part ? part.text : []));
  return texts.join('').trimEnd().split('\n').at(-1) ?? '';
}

/** The copy is masked, so the line is known by what masking has left of it. Without it, the savepoint goes last. */
function insertedBelow(line: string, savepoint: string, parts: Part[]): Part[] {
  const [words = ''] = line.split(/\[masked\]|\[edited\]|~/).sort((a, b) => b.length - a.length);
  const index = words.trim() ? parts.findIndex((part) => 'text' in part && part.text.includes(words)) : -1;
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
