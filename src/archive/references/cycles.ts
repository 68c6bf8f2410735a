import { groupBy } from '../../common/group.js';

interface Edge {
  from: unknown;
  to: unknown;
}

/** The edges that lie on a circle, or between two: those left when all loose ends have been peeled away. */
export function circularEdges<E extends Edge>(edges: E[]): Set<E> {
  return peel([...peel(edges, 'from', 'to')], 'to', 'from');
}

function peel<E extends Edge>(edges: E[], tail: keyof Edge, head: keyof Edge): Set<E> {
  const remaining = new Set(edges);
  const leaving = groupBy(edges, (edge) => edge[tail]);
  const arriving = new Map([...groupBy(edges, (edge) => edge[head])].map(([node, group]) => [node, group.length]));
  const loose = [...leaving.keys()].filter((node) => !arriving.has(node));
  for (const node of loose) {
    for (const edge of leaving.get(node) ?? []) {
      remaining.delete(edge);
      const left = (arriving.get(edge[head]) ?? 0) - 1;
      arriving.set(edge[head], left);
      if (left === 0) loose.push(edge[head]);
    }
  }
  return remaining;
}
