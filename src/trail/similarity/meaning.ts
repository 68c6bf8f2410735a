import type { Savepoint, Vector } from '../types.js';

/** The cosine of their angle: about 0 for unrelated texts, and 1 for the same. */
export function closeness(a: Vector, b: Vector): number {
  let [product, squaresOfA, squaresOfB] = [0, 0, 0];
  for (let at = 0; at < a.length; at++) {
    const x = a[at] as number;
    const y = b[at] as number;
    product += x * y;
    squaresOfA += x * x;
    squaresOfB += y * y;
  }
  return product / Math.sqrt(squaresOfA * squaresOfB) || 0;
}

/** 0 unless the owner asked for meaning. */
export function closenessOf(a: Savepoint, b: Savepoint): number {
  return a.vector && b.vector ? closeness(a.vector, b.vector) : 0;
}
