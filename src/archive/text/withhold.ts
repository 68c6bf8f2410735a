import type { Masker } from '../masking/masker.js';
import type { Selection } from '../select.js';
import type { Sighting, Turn } from '../stages.js';
import type { Part } from '../types.js';
import { around, everything, withhold } from './slices.js';
import type { Tree } from './tree.js';

/**
 * A transcript's text as it may be published: masked first, so that no cut can leave half a secret,
 * and then without the windows of its withheld savepoints.
 */
export function publishableText(tree: Tree, hidden: Sighting[], selection: Selection, masker: Masker) {
  const { kind, title, collectedTitle, turns } = tree.transcript;
  const isPublished = (id: string) => selection.published.has(id);
  const removing = hidden.filter((sighting) => selection.removesCollectedText(sighting.id));
  const inAnyWindow = turnsInWindows(tree, hidden);
  const inRemovingWindow = turnsInWindows(tree, removing);

  function prepare(turn: Turn): Part[] {
    const onlyFiltered = inAnyWindow.has(turn) && !inRemovingWindow.has(turn);
    if (onlyFiltered && turn.collectedParts) return withhold(masked(turn.collectedParts, turn), [], isPublished);

    const parts = turn.parts ?? [];
    // The whole of a message goes, not just the part nearest the tag.
    if (kind === 'chat' && inAnyWindow.has(turn)) return withhold(parts, everything(parts), isPublished);

    const safe = masked(parts, turn);
    const isHidden = (part: Part) => kind === 'passage' && 'savepoint' in part && !isPublished(part.savepoint);
    const windows = safe.flatMap((part, index) => (isHidden(part) ? around(safe, index) : []));
    return withhold(safe, windows, isPublished);
  }

  function masked(parts: Part[], { place }: Turn): Part[] {
    return parts.map((part) => ('text' in part ? { text: masker.mask(part.text, place) } : part));
  }

  const prepared = new Map<Turn, Part[]>();
  function partsOf(turn: Turn): Part[] {
    const parts = prepared.get(turn) ?? prepare(turn);
    prepared.set(turn, parts);
    return parts;
  }

  // A title sums up the whole conversation, and so may name what was withheld.
  const safeTitle = removing.length > 0 ? null : hidden.length > 0 ? collectedTitle : title;
  return { title: safeTitle && turns[0] ? masker.mask(safeTitle, turns[0].place) : null, partsOf };
}

function turnsInWindows(tree: Tree, sightings: Sighting[]): Set<Turn> {
  const tagged = new Set(sightings.flatMap((sighting) => tree.get(sighting.message) ?? []));
  return new Set([...tagged].flatMap((turn) => [...tree.before(turn), turn, ...tree.replies(turn)]));
}
