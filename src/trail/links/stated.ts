import type { ArchivedSavepoint, StatedLink } from '../../archive/types.js';
import type { Link } from '../types.js';

const REASONS: Record<StatedLink['via'], string> = {
  supersedes: 'named in its supersedes field',
  influence: 'named in its influence field',
  configuration: 'stated in the configuration',
};

/** The links that an author wrote down. A savepoint on an abandoned branch settles nothing, whatever it says. */
export function statedLinksOf({ statedLinks, abandoned, sources }: ArchivedSavepoint): Link[] {
  const reasonFor = (via: StatedLink['via']) =>
    via !== 'configuration' && sources[0]?.format === 'adr' ? 'in one of the two decision records' : REASONS[via];
  return statedLinks
    .filter(({ type }) => !abandoned || (type !== 'revises' && type !== 'answers'))
    .map(({ to, type, via }) => ({ to, type, basis: 'stated', reason: reasonFor(via) }));
}
