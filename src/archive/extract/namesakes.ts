// A record's id comes from its title and date, which two different records may share. Each then needs an id of its own.
import { normalizeForId } from '../../../plugins/remark-savepoint/syntax.js';
import { digest } from '../../common/digest.js';
import { groupBy } from '../../common/group.js';
import { compareText } from '../../common/order.js';
import type { Occurrence } from '../internal-types.js';
import type { LinkedRecord } from './record-links.js';
import type { RecordHome } from './record-projects.js';

type Filed = LinkedRecord & RecordHome & Pick<Occurrence, 'key' | 'namesakeOf'>;

/** One record keeps the shared id: the one that was collected under it, or else the one with the lowest number. */
export function separateNamesakes(records: Filed[], collected: Occurrence[]): void {
  const stored = groupBy(collected, ({ id }) => id);
  for (const [shared, all] of groupBy(records, ({ id }) => id)) {
    const [earlier] = stored.get(shared) ?? [];
    const inOrder = all.toSorted(
      (a, b) =>
        traitsInCommon(b, earlier) - traitsInCommon(a, earlier) ||
        (a.record.number ?? 0) - (b.record.number ?? 0) ||
        compareText(a.folder + a.name, b.folder + b.name),
    );
    const distinct = groupBy(inOrder, (one) => inOrder.find((other) => isCopy(one, other)) ?? one);
    for (const [first, copies] of distinct) {
      // A clone may have any name, so the project is used only where nothing else differs.
      const [byPlace, byProject] = [ownId(shared, first), ownId(shared, first, first.project ?? '')];
      const needsProject = [...distinct.keys()].some((other) => other !== first && ownId(shared, other) === byPlace);
      // One that was collected under its own id keeps that when its namesake is gone.
      const alone = distinct.size === 1 ? [byPlace, byProject].find((id) => stored.has(id)) : undefined;
      const id = first === inOrder[0] ? alone : needsProject ? byProject : byPlace;
      if (id) for (const copy of copies) Object.assign(copy, { id, namesakeOf: shared });
    }
  }
}

/** The same text elsewhere, or another version of the same file. */
function isCopy(a: Filed, b: Filed): boolean {
  const [one, other] = [a.record, b.record];
  if ((one.number ?? other.number) !== (other.number ?? one.number)) return false;
  const isSameFile = a.project === b.project && a.series === b.series && a.name === b.name;
  return isSameFile || normalizeForId(one.body) === normalizeForId(other.body);
}

function ownId(shared: string, { series, name, record }: Filed, ...more: string[]): string {
  return shared.replace(/[^-]+$/, digest(shared, series, name, String(record.number), ...more));
}

function traitsInCommon({ key, series, project, record }: Filed, copy: Occurrence | undefined): number {
  if (!copy) return 0;
  const { extra, context, body } = copy.record;
  return [
    key === copy.key,
    series === (extra.series ?? ''),
    project === copy.fallback.project,
    record.decision === context,
    record.body === body,
  ].filter(Boolean).length;
}
