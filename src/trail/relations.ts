import { BACKLINK_LABELS, LINK_LABELS } from './labels.js';
import type { Link, Savepoint } from './types.js';

/** A link as one of its ends sees it. */
export interface Relation extends Omit<Link, 'to'> {
  /** Of the savepoint at the other end. Null for an unpublished one. */
  id: string | null;
  label: string;
}

/** A savepoint's own links, and the links to it. */
export function relationsOf({
  links,
  backlinks,
}: Pick<Savepoint, 'links' | 'backlinks'>): Record<'earlier' | 'later', Relation[]> {
  return {
    earlier: links.map(({ to, ...link }) => ({ id: to, label: LINK_LABELS[link.type][link.basis], ...link })),
    later: backlinks.map(({ from, ...link }) => ({ id: from, label: BACKLINK_LABELS[link.type][link.basis], ...link })),
  };
}
