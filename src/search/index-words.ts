import { encodeWord } from './index-format.js';
import type { Passage } from './types.js';
import { BREAK, isId, wordLister } from './words.js';

interface EncodedRecords {
  /** For Pagefind, by savepoint number. */
  texts: string[];
  sectionLengths: number[][];
  /** The commonest first. */
  vocabulary: string[];
}

export function encodeRecords(records: Passage[][][]): EncodedRecords {
  const wordsIn = wordLister();
  const known = new Map<string, { code: string; count: number }>();
  const sectionLengths: number[][] = [];

  function codeOf(word: string): string {
    let entry = known.get(word);
    if (!entry) {
      entry = { code: encodeWord(word), count: 0 };
      known.set(word, entry);
    }
    entry.count++;
    return entry.code;
  }

  const texts = records.map((sections) => {
    const codes: string[] = [];
    for (const [section, passages] of sections.entries()) {
      const start = codes.length;
      for (const { text } of passages) {
        for (const word of wordsIn(text)) codes.push(codeOf(word));
        codes.push(BREAK);
      }
      sectionLengths[section] ??= [];
      sectionLengths[section].push(codes.length - start);
    }
    return codes.join(' ');
  });

  const commonestFirst = [...known].sort(([, a], [, b]) => b.count - a.count).map(([word]) => word);
  return { texts, sectionLengths, vocabulary: commonestFirst.filter((word) => word !== BREAK && !isId(word)) };
}
