import type { Savepoint } from '../types.js';

/** One labelled line of a checkpoint. */
export type CheckpointLine = Savepoint['lines'][number];

const FACET_STATES = ['stated', 'unknown', 'absent'] as const;

export interface Facet {
  name: string;
  state: (typeof FACET_STATES)[number];
}

/** A line is about a facet when its label has one of these words. */
const FACET_LABELS = {
  'accepted timeline': /\btimeline\b/i,
  location: /\b(?:locations?|place|where|whereabouts|setting)\b/i,
  'who is present': /\b(?:present|presence|cast|characters|party)\b/i,
  time: /\b(?:time|clock|date|day|hour)\b/i,
  'objects and who holds them': /\b(?:objects?|items?|inventory|custody|holders?|held|possessions?|equipment)\b/i,
  resources: /\b(?:resources?|supplies|money|coins?|gold|funds|budget|fuel|rations|provisions|stores)\b/i,
  knowledge: /\b(?:knowledge|knows?|beliefs?|secrets?)\b/i,
  permissions: /\b(?:permissions?|permits?|permitted|allowed|access|authority)\b/i,
  'counted incidents': /\b(?:incidents?|count|counted)\b/i,
  'open choices': /\b(?:choices?|unresolved|undecided|open (?:questions?|decisions?|threads?))\b/i,
};

/** An object's line is often labelled with the object's own name, so its value has to give it away. */
const CUSTODY = /\b(?:(?:held|carried|kept|worn) by|custody|possession)\b/i;
const UNKNOWN =
  /^\p{P}*(?:unknowns?|unclear|unrecorded|tbd|not (?:yet )?(?:known|recorded|established))(?![\w-])|^\?+$/iu;

/** Says for each thing that a story may need whether a checkpoint states it, calls it unknown, or leaves it out. */
export function facetsOf(lines: CheckpointLine[]): Facet[] {
  const unknownLists = lines.filter(({ label }) => saysUnknown(label));
  const statements = lines.filter(({ label, value }) => !saysUnknown(label) && value.trim() !== '');
  return Object.entries(FACET_LABELS).map(([name, words]) => {
    const isObjects = words === FACET_LABELS['objects and who holds them'];
    const about = statements.filter(({ label, value }) => words.test(label) || (isObjects && CUSTODY.test(value)));
    if (about.some(({ value }) => !saysUnknown(value))) return { name, state: 'stated' };
    const listed = unknownLists.some(({ label, value }) => words.test(label) || words.test(value));
    return { name, state: about.length > 0 || listed ? 'unknown' : 'absent' };
  });
}

export function facetsByState(facets: Facet[]): { state: Facet['state']; names: string[] }[] {
  return FACET_STATES.map((state) => ({ state, names: namesIn(facets, state) })).filter(
    ({ names }) => names.length > 0,
  );
}

export function absentFacets(lines: CheckpointLine[]): string[] {
  return namesIn(facetsOf(lines), 'absent');
}

function namesIn(facets: Facet[], state: Facet['state']): string[] {
  return facets.filter((facet) => facet.state === state).map(({ name }) => name);
}

export function unknownLines(lines: CheckpointLine[]): CheckpointLine[] {
  return lines.filter(({ label, value }) => saysUnknown(label) || saysUnknown(value));
}

export function openChoices(lines: CheckpointLine[]): CheckpointLine[] {
  return lines.filter(({ label, value }) => FACET_LABELS['open choices'].test(label) && !saysNone(value));
}

export function saysUnknown(text: string): boolean {
  return UNKNOWN.test(text.trim());
}

export function saysNone(text: string): boolean {
  return /^[\p{P}\s]*(?:$|(?:none|nothing|n\/a)(?![\w-]))/iu.test(text);
}
