import type { Project, Trail } from '../../trail/types.js';

export function largestFirst({ projects }: Trail): Project[] {
  return [...projects.values()].sort((a, b) => b.savepoints.length - a.savepoints.length);
}
