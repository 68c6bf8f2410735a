// Whatever publishes asks here first. In doubt it stops, since a warning protects nothing.
import { attempt, TrailError } from '../../common/errors.js';
import type { Finding } from '../../common/finding.js';
import { isMuchLike } from '../../common/nearest.js';
import { secretFilesOf } from '../../config/secrets.js';
import { readState } from '../../store/state.js';
import { shareState } from '../committed/shared-state.js';
import type { Snapshot } from '../snapshot.js';
import { checkNothingWasLost } from './damage.js';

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
  checkRulesHold(snapshot.archive.findings);
  if (replacesSite) await checkNothingWasLost(snapshot);
  // A host has a copy of the trail that it cannot or need not write to.
  if (othersMustKnow(snapshot)) attempt(() => shareState(snapshot.settings));
}

/** A build leaves the trail's files alone, unless another machine would otherwise leak or stop. */
function othersMustKnow({ settings, trail }: Snapshot): boolean {
  const hasLookalike = (name: string) => [...trail.projects.values()].some(({ label }) => isMuchLike(name, label));
  const hasSecrets = secretFilesOf([settings, ...settings.others], readState(settings.root)).length > 0;
  return settings.configFiles.length > 0 && (hasSecrets || settings.projects.exclude.some(hasLookalike));
}
