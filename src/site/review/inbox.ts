import { isWordless } from '../../../plugins/remark-savepoint/syntax.js';
import { Names } from '../../archive/names.js';
import type { Finding } from '../../common/finding.js';
import { groupBy } from '../../common/group.js';
import type { Snapshot } from '../../core/snapshot.js';
import { isUnreadableTag } from '../../reports/findings.js';
import type { Link, Savepoint } from '../../trail/types.js';

export interface InferredLink {
  from: Savepoint;
  to: Savepoint;
  link: Link;
}

/** All that waits for the owner. `shown` is the site's own snapshot, and `owners` also holds what that leaves out. */
export function inboxOf(shown: Snapshot, owners: Snapshot) {
  const { savepoints, byId } = shown.trail;
  const findingsOf = (wanted: string) => shown.archive.findings.filter(({ rule }) => rule === wanted);
  const withSavepoint = (findings: Finding[]) =>
    [...groupBy(findings, ({ id }) => id)].flatMap(([id, group]) => {
      const savepoint = owners.trail.byId.get(id ?? '');
      return savepoint ? [{ savepoint, findings: group }] : [];
    });
  const names = new Names(owners.trail.savepoints);
  const hidden = new Set(shown.settings.hide.flatMap((name) => names.all(name)));

  return {
    examples: withSavepoint(findingsOf('likely-example')),
    unfiled: savepoints.filter(({ project }) => project === null),
    // A checkpoint records the state of a story, and needs no date.
    undated: savepoints.filter(({ timestamp, kind }) => timestamp === null && kind === 'savepoint'),
    wordless: savepoints.filter(isWordless),
    links: savepoints.flatMap((savepoint) => inferredLinksFrom(savepoint, byId)),
    conflicts: withSavepoint(findingsOf('conflict')),
    unreadable: shown.archive.findings.filter(isUnreadableTag),
    hidden: owners.trail.savepoints.filter((savepoint) => hidden.has(savepoint) && !byId.has(savepoint.id)),
  };
}

export function inferredLinksFrom(from: Savepoint, byId: Map<string, Savepoint>): InferredLink[] {
  return from.links.flatMap((link) => {
    const to = link.basis === 'inferred' && byId.get(link.to ?? '');
    return to ? [{ from, to, link }] : [];
  });
}
