import { FAMILIES, type Family } from '../../../trail/types.js';

export interface Band {
  family: Family;
  /** From the lane's line, in whole pixels. */
  top: number;
  height: number;
}

const LEAST_HEIGHT = 3;

/**
 * A density cell as a band for each family. Its height goes by the square root of its count, so that one huge
 * burst does not flatten all the others.
 */
export function bandsOf(items: { family: Family }[], fullest: number, room: number): Band[] {
  const height = Math.max(LEAST_HEIGHT, room * Math.sqrt(items.length / fullest));
  const edge = (count: number) => Math.round(height * (count / items.length - 0.5));
  const bands: Band[] = [];
  let above = 0;
  for (const family of FAMILIES) {
    const top = edge(above);
    above += items.filter((item) => item.family === family).length;
    if (edge(above) > top) bands.push({ family, top, height: edge(above) - top });
  }
  return bands;
}

export function fullestOf(pieces: { items: unknown[] }[]): number {
  return pieces.reduce((most, { items }) => Math.max(most, items.length), 1);
}
