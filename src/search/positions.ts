// The site's index counts words through the whole archive: savepoint after savepoint, and section after section.
import type { Catalogue } from './index-format.js';

export type Layout = ReturnType<typeof createLayout>;

export function createLayout({ sectionLengths, cards, perRecord }: Catalogue) {
  const perSavepoint = sectionLengths.length;
  const starts = [0];
  for (const number of cards.day.keys()) {
    for (const lengths of sectionLengths) starts.push((starts.at(-1) ?? 0) + (lengths[number] ?? 0));
  }

  return {
    startOfRecord: (record: number) => starts[record * perRecord * perSavepoint] ?? 0,

    /** For positions in order, the savepoints that hold them and the first such section of each. */
    bestSections(positions: Uint32Array): Map<number, number> {
      const best = new Map<number, number>();
      let slot = 0;
      for (const position of positions) {
        while ((starts[slot + 1] ?? Infinity) <= position) slot++;
        const number = Math.floor(slot / perSavepoint);
        if (!best.has(number)) best.set(number, slot % perSavepoint);
      }
      return best;
    },
  };
}

/** Given each word's positions in order, those at which all the words stand in a row. */
export function runsOf([first = new Uint32Array(), ...others]: Uint32Array[]): Uint32Array {
  let runs = first;
  for (const [index, positions] of others.entries()) {
    let cursor = 0;
    runs = runs.filter((start) => {
      const wanted = start + index + 1;
      while ((positions[cursor] ?? Infinity) < wanted) cursor++;
      return positions[cursor] === wanted;
    });
  }
  return runs;
}
