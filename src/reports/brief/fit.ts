import { groupBy } from '../../common/group.js';
import { code } from '../../common/markdown-text.js';
import { byImportance } from '../../trail/history/importance.js';
import type { BriefSection, Item } from './sections.js';

/** The text that each item of a brief gets. An item that is not in it is left out. */
export type ItemTexts = Map<Item, string>;

interface PlacedItem {
  item: Item;
  section: BriefSection;
}

export function everything(sections: BriefSection[]): ItemTexts {
  return new Map(sections.flatMap(({ items }) => items.map((item) => [item, item.summary + item.details])));
}

/**
 * Spends `budget` characters on the sections in order of priority: first on their headlines, then on their details.
 * Among equals, the more important and then the more recent comes first.
 */
export function withinBudget(sections: BriefSection[], budget: number): ItemTexts {
  const selection: ItemTexts = new Map();
  const opened = new Set<BriefSection>();
  let left = budget;

  function addSummary({ item, section }: PlacedItem): boolean {
    const heading = opened.has(section) ? '' : `\n\n## ${section.title}\n`;
    const idNoLongerListed = section.stands ? code(item.savepoint?.id ?? '') : '';
    const cost = heading.length + item.summary.length + 1 - idNoLongerListed.length;
    if (cost > left) return false;
    left -= cost;
    opened.add(section);
    selection.set(item, item.summary);
    return true;
  }

  function addDetails({ item }: PlacedItem): void {
    if (!selection.has(item) || item.details.length > left) return;
    left -= item.details.length;
    selection.set(item, item.summary + item.details);
  }

  for (const tier of tiers(sections)) {
    // Stops at the first that does not fit, so that a short, minor headline never displaces a major one.
    for (const candidate of tier) if (!addSummary(candidate)) break;
    tier.forEach(addDetails);
  }
  return selection;
}

function tiers(sections: BriefSection[]): PlacedItem[][] {
  const candidates = sections
    .toSorted((a, b) => a.priority - b.priority)
    .flatMap((section) => section.items.map((item) => ({ item, section })));
  return [...groupBy(candidates, ({ section }) => section.priority).values()].map(ranked);
}

function ranked(candidates: PlacedItem[]): PlacedItem[] {
  return candidates.sort(({ item: a }, { item: b }) =>
    a.savepoint && b.savepoint ? byImportance(a.savepoint, b.savepoint) : 0,
  );
}
