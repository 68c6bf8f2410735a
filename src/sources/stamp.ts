import type { Stats } from 'node:fs';

const facts = new Float64Array(5);
const words = new Int32Array(facts.buffer);

/** A file changed this recently can change again without its times showing it. Some disks count in two seconds. */
const FINE_TICK_MS = 50;
const COARSE_TICK_MS = 2000;

/**
 * A number that changes whenever the file does. It takes in the change time, which no program can set back.
 * NaN, which equals nothing, stands for a file that is too fresh to be trusted.
 */
export function stampOf({ size, ino, mtimeMs, ctimeMs }: Stats, isNamed: boolean, now: number): number {
  if (Math.abs(now - ctimeMs) < (ctimeMs % 1000 === 0 ? COARSE_TICK_MS : FINE_TICK_MS)) return Number.NaN;
  facts[0] = size;
  facts[1] = ino;
  facts[2] = mtimeMs;
  facts[3] = ctimeMs;
  facts[4] = Number(isNamed);
  let [low, high] = [1, 2];
  for (const word of words) {
    low = Math.imul(low ^ word ^ (low >>> 15), 0x85ebca6b);
    high = Math.imul(high ^ word ^ (high >>> 13), 0xc2b2ae35);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
