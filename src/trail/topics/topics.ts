// An index of a project, like a book's: each topic is a word that its savepoints use, so a reader can tell why each is there.
import { greatest, sum } from 'd3-array';
import { addTo } from '../../common/group.js';
import { isChange } from '../history/branch.js';
import type { Project, Savepoint } from '../types.js';
import { fitnessOf, nameOf, type Term, termsOf, WEIGHTS } from './terms.js';

export interface Topic {
  /** Null for the savepoints that fit no topic. */
  name: string | null;
  /** In the project's order. A savepoint can be in several topics. */
  savepoints: Savepoint[];
}

interface Candidate {
  term: Term;
  /** The savepoints that name it in a headline or a keyword. */
  named: Savepoint[];
  fitness: number;
}

const MAX_TOPICS = 60;
const MAX_INHERITED = 3;
/** A savepoint that has a topic already still counts for this much towards another. */
const WORTH_OF_SIZE = 0.25;

/** The largest first, and last those that fit none. Every savepoint is in at least one. */
export function topicsOf({ savepoints, label }: Project): Topic[] {
  const names = choose(candidatesAmong(savepoints, label), savepoints.length);
  const members = new Map<string | null, Savepoint[]>();
  for (const [savepoint, terms] of assignTopics(savepoints, [...names.keys()])) {
    for (const term of terms) addTo(members, names.get(term) ?? null, savepoint);
    if (terms.length === 0) addTo(members, null, savepoint);
  }
  return Array.from(members, ([name, own]) => ({ name, savepoints: own })).sort(
    (a, b) => Number(a.name === null) - Number(b.name === null) || b.savepoints.length - a.savepoints.length,
  );
}

/** A word that too many use, such as the project's own name, tells none of them apart. */
function candidatesAmong(savepoints: Savepoint[], project: string): Candidate[] {
  const ownName = project.toLowerCase().split(/[^\p{L}\p{N}]+/u);
  return termsOf(savepoints).flatMap((term) => {
    const named = [...term.weights].flatMap(([savepoint, weight]) => (weight >= WEIGHTS.headline ? savepoint : []));
    if (named.length < 2 || ownName.some((word) => word === term.key || word === `${term.key}s`)) return [];
    const fitness = fitnessOf(term);
    const most = savepoints.length * (fitness > 2 ? 0.7 : 0.16) + 8;
    return fitness > 0.5 && named.length <= most && named.length < savepoints.length ? { term, named, fitness } : [];
  });
}

/** Takes the word that does most for the savepoints with no topic yet, until none does enough. Gives each its name. */
function choose(candidates: Candidate[], total: number): Map<Term, string> {
  const fewest = Math.min(Math.floor(2 + total / 150), 10);
  const left = new Set(candidates.filter(({ named }) => named.length >= fewest));
  const covered = new Set<Savepoint>();
  const names = new Map<Term, string>();
  const uncoveredIn = ({ named }: Candidate) => sum(named, (savepoint) => Number(!covered.has(savepoint)));
  const worthOf = (one: Candidate) => (uncoveredIn(one) + WORTH_OF_SIZE * one.named.length) * one.fitness;
  while (names.size < MAX_TOPICS) {
    for (const candidate of left) if (uncoveredIn(candidate) < 2) left.delete(candidate);
    const best = greatest(left, worthOf);
    if (!best) break;
    left.delete(best);
    const name = nameOf(best.term);
    if ([...names.values()].some((taken) => taken.toLowerCase() === name.toLowerCase())) continue;
    names.set(best.term, name);
    // A word that a great many use leaves them in need of a narrower topic.
    if (best.named.length <= total / 12 + 10) for (const savepoint of best.named) covered.add(savepoint);
  }
  return names;
}

/** A savepoint goes under the topics that it names, or else one that its context names, and under those of what it changes. */
function assignTopics(savepoints: Savepoint[], terms: Term[]): Map<Savepoint, Term[]> {
  const rarestFirst = terms.toSorted((a, b) => a.weights.size - b.weights.size);
  const byId = new Map<string | null, Term[]>();
  return new Map(
    savepoints.map((savepoint) => {
      const used = rarestFirst.filter(({ weights }) => weights.has(savepoint));
      const named = used.filter(({ weights }) => weights.get(savepoint) !== WEIGHTS.context);
      const inherited = savepoint.links.filter(isChange).flatMap(({ to }) => byId.get(to) ?? []);
      const own = [...new Set([...inherited.slice(0, MAX_INHERITED), ...named])];
      byId.set(savepoint.id, own.length > 0 ? own : used.slice(0, 1));
      return [savepoint, byId.get(savepoint.id) ?? []];
    }),
  );
}
