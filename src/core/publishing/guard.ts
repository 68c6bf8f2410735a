// Whatever publishes asks here first. In doubt it stops, since a warning protects nothing.
import { attempt, TrailError } from '../../common/errors.js';
import type { Finding } from '../../common/finding.js';
import { isMuchLike } from '../../common/nearest.js';
import { LOCAL_FILE } from '../../common/paths.js';
import { checkNoneAbsent } from '../../config/absent-sources.js';
import { secretsOf } from '../../config/secrets.js';
import { shareState } from '../committed/shared-state.js';
import type { Snapshot } from '../snapshot.js';
import { checkNothingIsDamaged, checkNothingWasLost } from './damage.js';

const STOPPING_RULES = ['missing-secret-rules', 'likely-misspelt-rule'];

export function checkRulesHold(findings: Finding[]): void {
  const stopping = findings.filter(({ rule }) => STOPPING_RULES.includes(rule));
  if (stopping.length === 0) return;
  const problems = [
    'Nothing was written, because something that you meant to withhold might go out.',
    ...stopping.map(({ message }) => message),
  ];
  throw new TrailError(problems.join('\n'), [...new Set(stopping.map(({ fix }) => fix))].join(' '));
}

/** @param replacesSite True when there is a site with savepoints that this one would take the place of. */
export async function checkFitToPublish(snapshot: Snapshot, replacesSite: boolean): Promise<void> {
  const { isHosted, absentSources } = snapshot.settings;
  checkNoneAbsent(absentSources);
  if (isHosted) checkHostNeedsNoSecrets(snapshot.archive.findings);
  checkRulesHold(snapshot.archive.findings);
  // A host does not know its last site, so it cannot tell what a damaged file has cost.
  if (isHosted) await checkNothingIsDamaged(snapshot);
  else if (replacesSite) await checkNothingWasLost(snapshot);
  // A host has a copy of the trail that it cannot or need not write to.
  if (othersMustKnow(snapshot)) attempt(() => shareState(snapshot.settings));
}

function checkHostNeedsNoSecrets(findings: Finding[]): void {
  if (!findings.some(({ rule }) => rule === 'missing-secret-rules')) return;
  throw new TrailError(
    `Nothing was written, because the trail withholds or masks by rules in ${LOCAL_FILE}, which a host lacks.`,
    'With such rules, a host can build only what was collected. Move "hostSources" to "sources", take any notes out of content/, and run "savepoint-trail collect".',
  );
}

/** A build leaves the trail's files alone, unless another machine would otherwise leak or stop. */
function othersMustKnow({ settings, trail }: Snapshot): boolean {
  const hasLookalike = (name: string) => [...trail.projects.values()].some(({ label }) => isMuchLike(name, label));
  const hasSecrets = secretsOf(settings).files.length > 0;
  return settings.configFiles.length > 0 && (hasSecrets || settings.projects.exclude.some(hasLookalike));
}
