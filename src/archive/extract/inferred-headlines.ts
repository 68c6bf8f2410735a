// A tag with no words takes a sentence from beside it. The grammar looks in its own message, and this looks further.
import { nearestSentence } from '../../../plugins/remark-savepoint/code.js';
import type { SavepointRecord } from '../../../plugins/remark-savepoint/record.js';
import { isInferred, isWordless, labelOf, sidesOf, UNTITLED } from '../../../plugins/remark-savepoint/syntax.js';
import type { MergedSavepoint, Occurrence, ParsedMessage } from '../internal-types.js';
import { MESSAGES_BEFORE } from '../text/tree.js';

export function inferFromNeighbours(occurrences: Occurrence[], all: ParsedMessage[]): void {
  const wordless = occurrences.filter(({ record }) => isWordless(record));
  if (wordless.length === 0) return;
  const messages = new Map<string | null, ParsedMessage>(all.map((message) => [message.id, message]));
  for (const occurrence of wordless) {
    const own = messages.get(occurrence.message);
    const sentenceOn = (side: 'before' | 'after') => {
      const reply = () => all.findLast(({ parent, kept }) => parent === own?.id && kept === own.kept);
      const parts = (side === 'before' ? messages.get(own?.parent ?? null) : reply())?.parts ?? [];
      const nearest = parts.at(side === 'before' ? -1 : 0);
      return nearest && 'text' in nearest ? nearestSentence(nearest.text, side) : undefined;
    };
    const headline = sidesOf(occurrence.record).map(sentenceOn).find(Boolean);
    if (headline) occurrence.record = { ...occurrence.record, headline };
  }
}

/** The text around a withheld savepoint is withheld with it, so no headline may come from there. */
export function withoutWithheldWords(
  { record, occurrences }: MergedSavepoint,
  withheld: Occurrence[],
  mayInfer: boolean,
): SavepointRecord {
  if (!isInferred(record)) return record;
  const isExposed = !mayInfer || occurrences.some((own) => withheld.some((other) => areNear(own, other)));
  return isExposed ? { ...record, headline: labelOf(record) || UNTITLED } : record;
}

function areNear(a: Occurrence, b: Occurrence): boolean {
  if (a.depth === null || b.depth === null) {
    return a.conversation === b.conversation || (a.key === b.key && Math.abs(a.ordinal - b.ordinal) === 1);
  }
  return a.conversation === b.conversation && Math.abs(a.depth - b.depth) <= MESSAGES_BEFORE + 1;
}
