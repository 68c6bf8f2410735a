// The terminal's index. It answers one query, so it splits into words only the text that could match.

import type { Archive } from '../archive/types.js';
import { newestFirst } from '../common/order.js';
import type { Savepoint, Trail } from '../trail/types.js';
import { cardOf, conversationPassages, excerptSections, ownSections, surroundingsOf } from './passages.js';
import { remembered } from './remember.js';
import type { Index, Passage } from './types.js';
import { fold, isRunAt, wordLister } from './words.js';

export interface MemoryIndex extends Index {
  /** By savepoint number, with passages in the order of `SECTIONS`. */
  records: { savepoint: Savepoint; sections: Passage[][] }[];
}

export function createMemoryIndex({ archive, trail }: { archive: Archive; trail: Trail }): MemoryIndex {
  const records = recordsOf(archive, trail);
  const wordsIn = wordLister();
  // Savepoints of one conversation share its section, which is read once.
  const texts = [...new Set(records.flatMap(({ sections }) => sections))].flatMap((section) =>
    section.map(({ text }) => ({ section, text, folded: fold(text) })),
  );
  const holding = (start: string) => texts.filter(({ folded }) => folded.includes(start));

  /** Where each word with this start stands, as the sections that hold it. */
  const sectionsByWord = remembered((start: string) => {
    const found = new Map<string, Set<Passage[]>>();
    for (const { section, text, folded } of holding(start)) {
      for (const word of wordsIn(nearby(text, folded, start))) {
        if (word.startsWith(start)) found.set(word, (found.get(word) ?? new Set()).add(section));
      }
    }
    return found;
  });
  const asked: string[] = [];
  const sectionsWith = (word: string) =>
    sectionsByWord(asked.find((start) => word.startsWith(start)) ?? word).get(word);

  function sectionsWithPhrase(words: string[]): Set<Passage[]> {
    const holders = words.map(sectionsWith);
    const isIn = (list: string[]) => list.some((word, start) => word === words[0] && isRunAt(list, start, words));
    const likely = texts.filter(({ section }) => holders.every((sections) => sections?.has(section)));
    const found = likely.filter(
      ({ text, folded }) => words.every((word) => folded.includes(word)) && isIn(wordsIn(text)),
    );
    return new Set(found.map(({ section }) => section));
  }

  return {
    records,
    cards: async () => records.map(({ savepoint }) => cardOf(savepoint, trail)),
    async vocabulary(start) {
      asked.push(start);
      return [...sectionsByWord(start)].sort(([, a], [, b]) => b.size - a.size).map(([word]) => word);
    },
    async find(words) {
      const holders = words.length > 1 ? sectionsWithPhrase(words) : sectionsWith(words.join());
      const best = new Map<number, number>();
      for (const [number, { sections }] of holders?.size ? records.entries() : []) {
        const section = sections.findIndex((passages) => holders?.has(passages));
        if (section >= 0) best.set(number, section);
      }
      return best;
    },
  };
}

function recordsOf(archive: Archive, trail: Trail): MemoryIndex['records'] {
  const wholeText = remembered((id: string) =>
    archive.context === 'full' ? conversationPassages(archive.conversations.get(id)?.messages ?? []) : [],
  );
  return newestFirst(trail.savepoints).map((savepoint) => {
    const excerpt = excerptSections(surroundingsOf(savepoint, archive));
    const conversation = wholeText(savepoint.position?.conversation ?? '');
    return { savepoint, sections: [...ownSections(savepoint), ...excerpt, conversation] };
  });
}

/** The runs between spaces that hold `start`. Where folding has moved the text about, all of it. */
function nearby(text: string, folded: string, start: string): string {
  if (folded !== text.toLowerCase() || folded.length !== text.length) return text;
  const runs: string[] = [];
  for (let at = folded.indexOf(start); at >= 0; ) {
    const end = text.indexOf(' ', at);
    runs.push(text.slice(text.lastIndexOf(' ', at) + 1, end < 0 ? undefined : end));
    at = end < 0 ? -1 : folded.indexOf(start, end);
  }
  return runs.join(' ');
}
