// What a rule that matches nothing was probably meant to match.
import { basename, extname, isAbsolute, relative } from 'node:path';
import { distance } from 'fastest-levenshtein';
import { isTypoOf } from '../../../plugins/remark-savepoint/syntax.js';
import { isMuchLike } from '../../common/nearest.js';
import { displayPath } from '../../common/paths.js';
import { isInText } from '../extract/paths.js';
import { ID_PATTERN, savepointId } from '../ids.js';
import type { MergedSavepoint } from '../internal-types.js';

/** A shorter word is one letter away from too many others. */
const SHORTEST_WORD = 5;
const SHORTEST_ID = 6;
const WORD = /[\p{L}\p{N}]+/gu;

export function likelyId(given: string, savepoints: MergedSavepoint[]): string | undefined {
  const typed = given.toLowerCase();
  // Many ids share a date, so only what follows it tells anything.
  const hash = typed.replace(/^(?:\d{4}-\d\d-\d\d|undated)-/, '');
  const isLike = (id: string) => {
    if (hash.length > 10 && !/^[\da-f]+$/.test(hash)) return id.endsWith(typed.slice(-10));
    if (hash.length >= 9) return distance(hash, id.slice(-10)) <= 2;
    const parts = [...id.slice(-10)].flatMap((_, start) =>
      [-1, 0, 1].map((more) => id.slice(-10).slice(start, start + hash.length + more)),
    );
    return (
      hash.length >= SHORTEST_ID &&
      parts.some((part) => part === hash || (part.length >= SHORTEST_ID && isTypoOf(hash, part)))
    );
  };
  const misspelt = savepoints.find(({ id, record: { name } }) => isLike(id) || (name && isMuchLike(given, name)));
  return (misspelt ?? savepoints.find((savepoint) => mayBeCorrectionOf(typed, savepoint)))?.id;
}

/** New words leave an id's day as it was, and a new day leaves the rest of what was hashed. */
function mayBeCorrectionOf(typed: string, { id, record, collected, occurrences }: MergedSavepoint): boolean {
  const day = ID_PATTERN.exec(typed)?.[1];
  // A host reads the added note without the sources that most of its rules are about.
  const isInNote = occurrences.some((copy) => isInText(copy) && basename(copy.place.path ?? '') !== 'added.md');
  if (!day || collected || !isInNote) return false;
  const timestamp = day === 'undated' ? null : day + (record.timestamp ?? '').slice(day.length);
  return id.startsWith(day) || savepointId({ ...record, timestamp }, null) === typed;
}

/** A file for each of whose folders and name the glob has a like word. */
export function likelyFile(glob: string, paths: string[], root: string): string | undefined {
  const words = glob
    .split(/[\\/]/)
    .map((step) => step.replace(/^\*+|\*+(?:\.\w+)?$/g, ''))
    .filter((word) => /[\p{L}\p{N}]/u.test(word) && !/^\.\w+$|[*?[{]/.test(word));
  const stemOf = (name: string) => basename(name, extname(name));
  const isLike = (path: string) =>
    words.every((word) =>
      (isAbsolute(glob) ? path : relative(root, path))
        .split(/[\\/]/)
        .some((step) => isMuchLike(stemOf(word), stemOf(step))),
    );
  const path = words.length > 0 ? paths.find(isLike) : undefined;
  return path && displayPath(path);
}

/** Words that are one typing slip away from a phrase, and that start in the same case, as a name does. */
export function likelyPhrase(phrase: string, texts: string[]): string | undefined {
  const typed = phrase.match(WORD) ?? [];
  const isCapital = (text: string) => /^\p{Lu}/u.test(text);
  if (typed.join('').length < SHORTEST_WORD) return undefined;
  const wanted = typed.join(' ').toLowerCase();
  for (const text of texts) {
    const words = text.match(WORD) ?? [];
    for (const index of words.keys()) {
      const run = words.slice(index, index + typed.length).join(' ');
      if ((isCapital(run) || !isCapital(phrase)) && isTypoOf(wanted, run.toLowerCase())) return run;
    }
  }
  return undefined;
}
