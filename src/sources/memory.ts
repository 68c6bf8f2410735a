import type { Outcome } from './reading.js';

/** What each file gave, by its path, and the stamp that the file had then. */
export type Memory = Map<string, { stamp: number; outcome: Outcome }>;
