import { isWordless } from '../../../plugins/remark-savepoint/syntax.js';
import { Names } from '../../archive/names.js';
import { fieldOf } from '../../archive/references/resolve.js';
import type { Finding } from '../../common/finding.js';
import { groupBy } from '../../common/group.js';
import { type ItemKind, itemKey } from '../../core/review/left-items.js';
import type { UnreadableTag } from '../../core/review/unreadable-tags.js';
import type { Snapshot } from '../../core/snapshot.js';
import type { Link, Savepoint } from '../../trail/types.js';

export interface InferredLink {
  from: Savepoint;
  to: Savepoint;
  link: Link;
}

/** All that waits for the owner. `shown` is the site's own snapshot, and `owners` also holds what that leaves out. */
export function inboxOf(shown: Snapshot, owners: Snapshot, unreadable: UnreadableTag[]) {
  const { savepoints, byId } = shown.trail;
  const findingsOf = (wanted: string) => shown.archive.findings.filter(({ rule }) => rule === wanted);
  const withSavepoint = (findings: Finding[]) =>
    [...groupBy(findings, ({ id }) => id)].flatMap(([id, group]) => {
      const savepoint = owners.trail.byId.get(id ?? '');
      return savepoint ? [{ savepoint, findings: group }] : [];
    });
  const names = new Names(owners.trail.savepoints);
  const hidden = new Set(shown.settings.hide.flatMap((name) => names.all(name)));
  const dismissed = new Set(shown.settings.dismissed);
  const isOpen = (kind: ItemKind) => (savepoint: Savepoint) => !dismissed.has(itemKey(kind, savepoint.id));
  // The tag still names nothing, but the owner has stated the link that it meant.
  const isMended = (finding: Finding) => {
    const field = fieldOf(finding);
    const type = field && (field === 'supersedes' ? 'revises' : 'builds-on');
    return byId.get(finding.id ?? '')?.statedLinks.some((link) => link.via === 'configuration' && link.type === type);
  };
  const broken = withSavepoint(findingsOf('broken-reference').filter((finding) => !isMended(finding)));

  return {
    examples: withSavepoint(findingsOf('likely-example')),
    unfiled: savepoints.filter(({ project }) => project === null).filter(isOpen('unfiled')),
    // A checkpoint records the state of a story, and needs no date.
    undated: savepoints
      .filter(({ timestamp, kind }) => timestamp === null && kind === 'savepoint')
      .filter(isOpen('undated')),
    wordless: savepoints.filter(isWordless).filter(isOpen('wordless')),
    links: savepoints.flatMap((savepoint) => inferredLinksFrom(savepoint, byId)),
    broken: broken.filter(({ savepoint }) => isOpen('broken-link')(savepoint)),
    conflicts: withSavepoint(findingsOf('conflict')),
    unreadable: unreadable.filter(({ key }) => !dismissed.has(key)),
    hidden: owners.trail.savepoints.filter((savepoint) => hidden.has(savepoint) && !byId.has(savepoint.id)),
  };
}

export function inferredLinksFrom(from: Savepoint, byId: Map<string, Savepoint>): InferredLink[] {
  return from.links.flatMap((link) => {
    const to = link.basis === 'inferred' && byId.get(link.to ?? '');
    return to ? [{ from, to, link }] : [];
  });
}
