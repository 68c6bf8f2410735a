import { normalizeForId, readTimestamp, withoutEmphasis } from '../../../plugins/remark-savepoint/syntax.js';
import { addTo } from '../../common/group.js';
import type { MergedSavepoint } from '../internal-types.js';
import { projectKey } from '../projects.js';

/** The savepoints that a reference could mean. Those in the referring savepoint's own project are preferred. */
export type Lookup = (reference: string, from?: MergedSavepoint) => MergedSavepoint[];

export function createLookup(savepoints: MergedSavepoint[]): Lookup {
  const index = (keysOf: (savepoint: MergedSavepoint) => (string | null | undefined)[]) => {
    let groups: Map<string | null | undefined, MergedSavepoint[]> | undefined;
    // Most archives have few references, so an index is built only when it is asked.
    return (key: string) => {
      if (!groups) {
        groups = new Map();
        for (const savepoint of savepoints)
          for (const known of new Set(keysOf(savepoint))) addTo(groups, known, savepoint);
      }
      return groups.get(key);
    };
  };
  const byId = index(({ id }) => [id]);
  const byFormerId = index(({ formerIds }) => formerIds);
  const byName = index(({ record }) => [record.name && loosely(record.name)]);
  const byTimestamp = index(({ timestamp, occurrences: [{ unedited }] }) => [timestamp, unedited?.timestamp]);
  const byHeadline = index(({ record, occurrences: [{ unedited = record }] }) =>
    [record, unedited].map(({ headline }) => loosely(headline)),
  );

  return (reference, from) => {
    const key = loosely(reference);
    const found =
      byId(key) ??
      byFormerId(key) ??
      byName(key) ??
      byHeadline(key) ??
      byTimestamp(readTimestamp(reference)?.timestamp ?? '');
    if (!found || found.length === 1 || !from) return found ?? [];
    const others = found.filter((savepoint) => savepoint !== from);
    const inProject = others.filter(
      (savepoint) => projectKey(savepoint.project ?? '') === projectKey(from.project ?? ''),
    );
    return inProject.length > 0 ? inProject : others;
  };
}

/** People retype a headline in another case, in quotes or bold, or without its full stop. */
export function loosely(text: string): string {
  return normalizeForId(withoutEmphasis(text))
    .toLowerCase()
    .replace(/^["'#] ?|\.?["']?\.?$/g, '');
}
