// Finds the records that a project's records name.
import { groupBy } from '../../common/group.js';
import type { DecisionRecord, RecordLink } from '../../formats/types.js';

export interface LinkedRecord {
  id: string;
  /** Of its file, without the ending. */
  name: string;
  folder: string;
  record: DecisionRecord;
}

/** Either of two records may state the link between them. A link is stored on the later one. */
export function linksAmong(records: LinkedRecord[]) {
  const byName = groupBy(records, ({ name }): string | null => name);
  const byNumber = groupBy(records, ({ record }) => record.number ?? undefined);
  const stated: { from: LinkedRecord; to: LinkedRecord; type: RecordLink['type'] }[] = [];
  const ambiguous: { id: string; number: number | null }[] = [];
  for (const own of records) {
    for (const { name, number, type, isFromTarget } of own.record.links) {
      const meant = byName.get(name) ?? (number === null ? undefined : byNumber.get(number)) ?? [];
      const beside = meant.filter(({ folder }) => folder === own.folder);
      const [other, ...rivals] = beside.length > 0 ? beside : meant;
      if (rivals.some(({ id }) => id !== other?.id)) ambiguous.push({ id: own.id, number });
      else if (other && other.id !== own.id)
        stated.push({ from: isFromTarget ? other : own, to: isFromTarget ? own : other, type });
    }
  }
  const isPartlyReplaced = ({ record }: LinkedRecord) => /^part\w+ (?:supers|superc|replac)/.test(record.status ?? '');
  const links = stated.map(({ from, to, type }) => ({
    from: from.id,
    to: to.id,
    type: isPartlyReplaced(to) ? 'builds-on' : type,
  }));
  return { links, ambiguous };
}
