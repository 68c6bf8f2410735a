import { groupBy } from '../common/group.js';
import { Chains } from './chains.js';
import { type Cluster, Clusters } from './clusters.js';
import { rarity, type Subject } from './subject.js';
import { threadLabeller } from './thread-label.js';
import type { Thread } from './types.js';

/** Groups one project's savepoints, given in the archive's order, by matter. Linked ones always share a thread. */
export function findThreads(subjects: Subject[]): Thread[] {
  const rarityOf = rarityAmong(subjects);
  const clusters = new Clusters(rarityOf);
  const clusterOf = new Map<Subject, Cluster>();
  for (const group of linkedGroups(subjects)) {
    const cluster = clusters.place(group);
    for (const subject of group) clusterOf.set(subject, cluster);
  }

  const labelOf = threadLabeller(rarityOf);
  return [...groupBy(subjects, (subject) => clusterOf.get(subject)).values()]
    .filter((members) => members.length > 1)
    .map((members) => ({
      id: members[0].savepoint.id,
      label: labelOf(members),
      savepoints: members.map(({ savepoint }) => savepoint),
    }));
}

/** It takes two to share a word, so a word that just two savepoints use is as rare as any. */
function rarityAmong(subjects: Subject[]): (stem: string) => number {
  const uses = new Map<string, number>();
  for (const { terms } of subjects) {
    for (const { word } of terms) uses.set(word.stem, (uses.get(word.stem) ?? 0) + 1);
  }
  return (stem) => rarity(Math.max(1, (uses.get(stem) ?? 0) - 1), subjects.length);
}

/** A project's checkpoints are successive states of one story, so they count as linked. */
function linkedGroups(subjects: Subject[]): Iterable<[Subject, ...Subject[]]> {
  const ids = new Set<string | null>(subjects.map(({ savepoint }) => savepoint.id));
  const chains = new Chains<string | null>();
  for (const { savepoint } of subjects) {
    if (savepoint.kind === 'checkpoint' && savepoint.project !== null) chains.join(savepoint.id, 'checkpoints');
    for (const { to, type } of savepoint.links) if (type !== 'builds-on' && ids.has(to)) chains.join(savepoint.id, to);
  }
  return groupBy(subjects, ({ savepoint }) => chains.headOf(savepoint.id)).values();
}
