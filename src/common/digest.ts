import { createHash } from 'node:crypto';

/** The first ten hex digits of the SHA-256 of some lines. Ids are made of this, so it can never change. */
export function digest(...lines: string[]): string {
  return createHash('sha256').update(lines.join('\n')).digest('hex').slice(0, 10);
}
