import type { Log, SourceFormat } from '../types.js';
import type { TagTally } from './tag-tally.js';

/** Where the reading of one input puts what it finds. */
export interface Collector {
  tags: TagTally;
  /** Whether an untagged log with these ids was asked for. If not, it need not be read. */
  wants(sharedIds: string[]): boolean;
  add(log: Log, format: Pick<SourceFormat, 'name'>, sharedIds?: string[]): void;
}
