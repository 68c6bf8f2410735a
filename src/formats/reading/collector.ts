import type { Format, Log } from '../types.js';
import type { TagTally } from './tag-tally.js';

/** Where the reading of one input puts what it finds. */
export interface Collector {
  tags: TagTally;
  /** False for a log without a tag that need not even be read, because it is not looked for. */
  wants(sharedIds: string[]): boolean;
  add(log: Log, format: Pick<Format, 'name'>, sharedIds?: string[]): void;
}
