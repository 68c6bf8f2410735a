import { LOCAL_FILE } from '../../common/paths.js';
import { secretsOf } from '../../config/secrets.js';
import type { Settings } from '../../config/settings.js';
import type { Savepoint } from '../../trail/types.js';
import { fittingSavepoints } from '../find-savepoint.js';
import type { Snapshot } from '../snapshot.js';

/** A tag must name its target in full, and people type the short ids that every command takes. */
export function inFull(reference: string, { trail }: Snapshot): string {
  const fitting = /^[\da-f-]{4,}$/.test(reference) ? fittingSavepoints(trail.savepoints, reference) : [];
  return fitting.length === 1 && fitting[0] ? fitting[0].id : reference;
}

/** What the author of a new savepoint should know: whether it is published, and what it replaces or seems to. */
export function describeAdded(
  id: string,
  { trail, archive, settings }: Snapshot,
  { withGuesses = true } = {},
): string[] {
  const savepoint = trail.byId.get(id);
  if (!savepoint) return [`It is saved, but it is withheld. ${whyWithheld(settings)}`];
  const revisions = savepoint.links.flatMap(({ type, basis, to }) => {
    const target = type === 'revises' && trail.byId.get(to ?? '');
    return target && (withGuesses || basis === 'stated')
      ? [basis === 'stated' ? `It supersedes ${named(target)}` : guess(savepoint, target)]
      : [];
  });
  const broken = archive.findings.filter((finding) => finding.id === id && finding.severity !== 'info');
  return [...revisions, ...broken.map(({ message, fix }) => `${message} ${fix}`)];
}

function whyWithheld(settings: Settings): string {
  const { missing } = secretsOf(settings);
  return missing.length > 0
    ? `This machine lacks the trail's secret rules. Copy them into ${LOCAL_FILE}, and run "savepoint-trail collect".`
    : 'It repeats a hidden savepoint, or its project is left out, or its words hold a mark of privacy, such as #private or publish:false.';
}

function guess({ id }: Savepoint, target: Savepoint): string {
  return `It looks like a revision of ${named(target)}\nIf so, run: savepoint-trail link ${id} ${target.id} --type revises`;
}

function named({ id, headline }: Savepoint): string {
  return `${id}: ${JSON.stringify(headline)}`;
}
