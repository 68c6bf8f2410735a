import { normalizeForId, readTimestamp, withoutEmphasis } from '../../../plugins/remark-savepoint/syntax.js';
import { addTo } from '../../common/group.js';
import { typedNumber } from '../../common/record-number.js';
import type { MergedSavepoint } from '../internal-types.js';
import { Names } from '../names.js';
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
  const ids = new Names(
    savepoints.map((savepoint) => {
      const { id, formerIds, correctedFrom } = savepoint;
      return { id, formerIds: [...formerIds, ...correctedFrom], name: null, savepoint };
    }),
  );
  const byId = (key: string, mayBeShort?: false) => {
    const found = ids.best(key, mayBeShort).map(({ savepoint }) => savepoint);
    return found.length > 0 ? found : undefined;
  };
  const byName = index(({ record }) => [record.name && loosely(record.name)]);
  const byNumber = index(({ record, shown }) => [shown.format === 'adr' ? record.extra.number : null]);
  const byTimestamp = index(({ timestamp, occurrences: [{ unedited }] }) => [timestamp, unedited?.timestamp]);
  const byHeadline = index(({ record, occurrences: [{ unedited = record }] }) =>
    [record, unedited].map(({ headline }) => loosely(headline)),
  );

  return (reference, from) => {
    const key = loosely(reference);
    const found =
      byId(key, false) ??
      byName(key) ??
      byHeadline(key) ??
      byNumber(String(typedNumber(key, true))) ??
      byTimestamp(readTimestamp(reference)?.timestamp ?? '') ??
      // A year or a day is a part of many ids, and is not meant as one.
      (/^\d{4}(?:-\d\d){0,2}$/.test(key) ? undefined : byId(key));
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
