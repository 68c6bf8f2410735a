import { lengthPenalty, type Subject, type Term } from './subject.js';

export interface Cluster {
  /** It stands for the others' length and category. */
  first: Subject;
  size: number;
  /** By stem. */
  shares: Map<string, Share>;
  /** Its running total for the group being placed, kept here to spare a look-up for each word. */
  overlap: number;
}

/** The sum of one stem's weights in one cluster. */
interface Share {
  cluster: Cluster;
  weight: number;
}

const ENOUGH = 0.42;
const ENOUGH_WHEN_UNFILED = 0.6;
const SAME_CATEGORY = 0.2;
const BESIDE_KEYWORDS = 0.45;
/** How many clusters are tried for each word, which keeps the cost linear. */
const RECENT_CLUSTERS = 12;

/** Groups join the cluster whose average member they resemble. A likeness to any one member would let it snowball. */
export class Clusters {
  readonly #shares = new Map<string, Share[]>();
  readonly #rarityOf: (stem: string) => number;

  constructor(rarityOf: (stem: string) => number) {
    this.#rarityOf = rarityOf;
  }

  place(group: [Subject, ...Subject[]]): Cluster {
    const [first] = group;
    const terms = group.flatMap(termsOfMatter);
    const cluster = this.#closest(first, group.length, terms) ?? { first, size: 0, shares: new Map(), overlap: 0 };
    cluster.size += group.length;
    for (const { word, weight } of terms) this.#shareOf(cluster, word.stem).weight += weight;
    return cluster;
  }

  #closest(first: Subject, size: number, terms: Term[]): Cluster | undefined {
    const { category, project } = first.savepoint;
    let closest: Cluster | undefined;
    let highest = project === null ? ENOUGH_WHEN_UNFILED : ENOUGH;
    for (const cluster of this.#overlapping(terms)) {
      const average = cluster.overlap / (size * cluster.size) / lengthPenalty(first, cluster.first);
      const likeness =
        average + (category !== null && category === cluster.first.savepoint.category ? SAME_CATEGORY : 0);
      cluster.overlap = 0;
      if (likeness <= highest) continue;
      closest = cluster;
      highest = likeness;
    }
    return closest;
  }

  #overlapping(terms: Term[]): Cluster[] {
    const clusters: Cluster[] = [];
    for (const { word, weight } of terms) {
      const shares = this.#shares.get(word.stem);
      if (!shares) continue;
      const worth = weight * this.#rarityOf(word.stem);
      for (const share of shares) {
        if (share.cluster.overlap === 0) clusters.push(share.cluster);
        share.cluster.overlap += worth * share.weight;
      }
    }
    return clusters;
  }

  #shareOf(cluster: Cluster, stem: string): Share {
    const known = cluster.shares.get(stem);
    if (known) return known;
    const share = { cluster, weight: 0 };
    cluster.shares.set(stem, share);
    const recent = this.#shares.get(stem);
    if (!recent) this.#shares.set(stem, [share]);
    else if (recent.push(share) > RECENT_CLUSTERS) recent.shift();
    return share;
  }
}

/** Where an author has named the matter with keywords, the other words say less about it. */
function termsOfMatter({ savepoint, terms }: Subject): Term[] {
  if (savepoint.keywords.length === 0) return terms;
  return terms.map(({ word, weight, keyword }) => ({
    word,
    keyword,
    weight: keyword ? weight : weight * BESIDE_KEYWORDS,
  }));
}
