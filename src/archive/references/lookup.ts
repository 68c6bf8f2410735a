import { normalizeForId, readTimestamp } from '../../../plugins/remark-savepoint/syntax.js';
import { groupBy } from '../../common/group.js';
import type { MergedSavepoint } from '../internal-types.js';
import { projectKey } from '../projects.js';

/** The savepoints that a reference could mean. Those in the referring savepoint's own project are preferred. */
export type Lookup = (reference: string, from?: MergedSavepoint) => MergedSavepoint[];

export function createLookup(savepoints: MergedSavepoint[]): Lookup {
  const index = (keyOf: (savepoint: MergedSavepoint) => string | null) => {
    let groups: Map<string | null, MergedSavepoint[]> | undefined;
    // Most archives have few references, so an index is built only when it is asked.
    return (key: string) => {
      groups ??= groupBy(savepoints, keyOf);
      return groups.get(key);
    };
  };
  const byId = index((savepoint) => savepoint.id);
  const byName = index(({ record }) => record.name && loosely(record.name));
  const byTimestamp = index((savepoint) => savepoint.timestamp);
  const byHeadline = index(({ record }) => loosely(record.headline));

  return (reference, from) => {
    const key = loosely(reference);
    const found = byId(key) ?? byName(key) ?? byHeadline(key) ?? byTimestamp(readTimestamp(reference)?.timestamp ?? '');
    if (!found || found.length === 1 || !from) return found ?? [];
    const others = found.filter((savepoint) => savepoint !== from);
    const inProject = others.filter(
      (savepoint) => projectKey(savepoint.project ?? '') === projectKey(from.project ?? ''),
    );
    return inProject.length > 0 ? inProject : others;
  };
}

/** People retype a headline in another case, in quotes, or without its full stop. */
export function loosely(text: string): string {
  return normalizeForId(text)
    .toLowerCase()
    .replace(/^["'#] ?|\.?["']?\.?$/g, '');
}
