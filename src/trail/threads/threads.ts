import { DisjointSets } from '../../common/disjoint-sets.js';
import { groupBy } from '../../common/group.js';
import { isChange } from '../history/branch.js';
import { LikenessIndex, product, type WordVector } from '../similarity/neighbours.js';
import type { Subject } from '../similarity/subject.js';
import { distinctive, sharedTerms } from '../similarity/subject.js';
import type { Thread } from '../types.js';
import { threadLabeller } from './label.js';

/** Savepoints that are on their way to being a thread. */
interface Cluster {
  size: number;
  /** The sum of their vectors. */
  sum: WordVector;
}

/** How alike two must be. In a large project, or among unfiled savepoints, chance likenesses are many. */
const ENOUGH = { small: 0.2, large: 0.41 };
const LARGE_PROJECT = 40;
const NEAREST = 5;

/** Groups one project's savepoints, given oldest first, by topic. Linked ones always share a thread. */
export function findThreads(subjects: Subject[]): Thread[] {
  const neighbours = new LikenessIndex(subjects);
  const chains = new DisjointSets<Subject>();
  const clusters = new Map(
    subjects.map((subject) => [subject, { size: 1, sum: new Map(neighbours.vectorOf(subject)) }]),
  );

  function join(a: Subject, b: Subject, least: number): void {
    const heads = [chains.headOf(a), chains.headOf(b)].map((head) => ({
      head,
      cluster: clusters.get(head) as Cluster,
    }));
    const [small, large] = heads.sort((one, other) => one.cluster.size - other.cluster.size);
    if (!small || !large || small.head === large.head || averageLikeness(small.cluster, large.cluster) < least) return;
    for (const [stem, weight] of small.cluster.sum)
      large.cluster.sum.set(stem, weight + (large.cluster.sum.get(stem) ?? 0));
    large.cluster.size += small.cluster.size;
    chains.join(small.head, large.head);
  }

  const size = subjects.length >= LARGE_PROJECT || subjects[0]?.savepoint.project === null ? 'large' : 'small';
  for (const [a, b] of linkedPairs(subjects)) join(a, b, 0);
  for (const { a, b } of alikePairs(subjects, neighbours, size)) join(a, b, ENOUGH[size] * 0.85);

  const labelOf = threadLabeller((stem) => neighbours.rarityOf(stem));
  return [...groupBy(subjects, (subject) => chains.headOf(subject)).values()]
    .filter((members) => members.length > 1)
    .map((members) => ({
      id: members[0].savepoint.id,
      label: labelOf(members),
      savepoints: members.map(({ savepoint }) => savepoint),
    }));
}

/** The mean over every pair of their members. A likeness to any one member would let a thread snowball. */
function averageLikeness(a: Cluster, b: Cluster): number {
  return product(a.sum, b.sum) / (a.size * b.size);
}

/** The most alike first. One word in common is too often chance, so it takes two. */
function alikePairs(subjects: Subject[], neighbours: LikenessIndex, size: keyof typeof ENOUGH) {
  const pairs = subjects.flatMap((a) =>
    neighbours
      .of(a, ENOUGH[size])
      .slice(0, NEAREST)
      .map(({ subject: b, likeness }) => ({ a, b, likeness })),
  );
  const isEnough = ({ a, b }: (typeof pairs)[number]) => sharedTerms(namingWords(a), namingWords(b)).length > 1;
  return pairs.filter(isEnough).sort((one, other) => other.likeness - one.likeness);
}

function namingWords({ terms }: Subject): Pick<Subject, 'terms'> {
  return { terms: distinctive(terms).filter(({ place }) => place !== 'detail') };
}

/** A project's checkpoints are successive states of one story, so they count as linked. */
function* linkedPairs(subjects: Subject[]): Iterable<[Subject, Subject]> {
  const byId = new Map(subjects.map((subject) => [subject.savepoint.id, subject]));
  const checkpoint = subjects.find(({ savepoint }) => savepoint.kind === 'checkpoint' && savepoint.project !== null);
  for (const subject of subjects) {
    if (checkpoint && subject.savepoint.kind === 'checkpoint') yield [subject, checkpoint];
    for (const { to } of subject.savepoint.links.filter(isChange)) {
      const target = byId.get(to ?? '');
      if (target) yield [subject, target];
    }
  }
}
