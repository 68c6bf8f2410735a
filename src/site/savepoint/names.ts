import { ID_PATTERN } from '../../archive/ids.js';
import { isReservedName } from '../../common/paths.js';
import type { Savepoint } from '../../trail/types.js';

const SAFE_NAME = /^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,63}(?<!\.|\.html)$/u;

/**
 * The savepoints whose `id:` name or former id gets a redirect. Where two share a name the earlier keeps it,
 * also when they differ in case, which many file systems cannot tell apart.
 */
export function namedSavepoints(savepoints: Savepoint[]): Map<string, Savepoint> {
  const taken = new Set<string>();
  const named = new Map<string, Savepoint>();
  for (const savepoint of savepoints) {
    const { name, formerIds } = savepoint;
    for (const id of formerIds) named.set(id, savepoint);
    if (!name || !SAFE_NAME.test(name) || isReservedName(name)) continue;
    if (ID_PATTERN.test(name.toLowerCase()) || taken.has(name.toLowerCase())) continue;
    taken.add(name.toLowerCase());
    named.set(name, savepoint);
  }
  for (const { id } of savepoints) named.delete(id);
  return named;
}
