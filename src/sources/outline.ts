import { MAX_NESTING } from './limits.js';

export interface Value {
  start: number;
  end: number;
  /** How deep it nests. The count stops just past the limit. */
  depth: number;
}

/** Finds where each top-level JSON value lies by its brackets alone, which is safe for any text. */
export function* outline(text: string): Iterable<Value> {
  const content = /[^\s,\0]/g;
  for (let found = content.exec(text); found; found = content.exec(text)) {
    const value = valueAt(text, found.index);
    yield value;
    content.lastIndex = value.end;
  }
}

function valueAt(text: string, start: number): Value {
  const sign = /["[\]{}]/g;
  let [level, depth] = [0, 0];
  sign.lastIndex = start;
  while (depth <= MAX_NESTING && sign.test(text)) {
    const character = text[sign.lastIndex - 1];
    if (character === '"') sign.lastIndex = endOfString(text, sign.lastIndex);
    else if (character === '[' || character === '{') depth = Math.max(depth, ++level);
    else if (--level <= 0) return { start, end: sign.lastIndex, depth };
  }
  return { start, end: text.length, depth };
}

function endOfString(text: string, from: number): number {
  for (let quote = text.indexOf('"', from); quote !== -1; quote = text.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (text[quote - backslashes - 1] === '\\') backslashes++;
    if (backslashes % 2 === 0) return quote + 1;
  }
  return text.length;
}
