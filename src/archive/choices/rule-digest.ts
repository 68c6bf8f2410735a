import { digest } from '../../common/digest.js';
import type { Rules } from '../settings.js';

/** Stands for one entry under a key of the configuration. */
export function ruleDigest(key: string, text: string): string {
  return digest(key, text.toLowerCase());
}

export function chosenNames({ hide, edits, projects }: Pick<Rules, 'hide' | 'edits' | 'projects'>): string[] {
  return [...hide, ...Object.keys(edits), ...projects.assign.flatMap(({ id }) => id ?? [])];
}

/** Stands for an id or a name by which the owner has chosen a savepoint. */
export function chosenKey(name: string): string {
  return digest(name.toLowerCase());
}
