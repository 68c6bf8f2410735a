import type { ContextLevel, Tally } from '../archive/types.js';
import type { Finding } from '../common/finding.js';
import { groupBy } from '../common/group.js';
import { counted, formatCount } from '../common/wording.js';
import type { Settings } from '../config/settings.js';
import { countsByRule, placeOf } from '../reports/findings.js';
import type { Snapshot } from './snapshot.js';

const PLACES_SHOWN = 3;

interface Outcome {
  settings: Settings;
  tally: Tally;
  context: ContextLevel;
  findings: Finding[];
  total: number;
  unfiled: number;
}

/** What was read, and what a site publishes of it. */
export function summariseSite({ settings, archive, trail }: Snapshot, verb: string): string[] {
  const total = trail.savepoints.length;
  const unfiled = trail.projects.get(null)?.savepoints.length ?? 0;
  const headline = `${verb} ${counted(total, 'savepoint')} in ${counted(trail.projects.size, 'project')}.`;
  return summarise({ ...archive, settings, total, unfiled }, headline);
}

export function summarise(outcome: Outcome, headline: string): string[] {
  const { tally, findings } = outcome;
  const lines = [
    `Read ${counted(tally.filesRead, 'file')} (${formatBytes(tally.bytesRead)}).`,
    tally.withheld > 0 ? `${headline} Withheld ${counted(tally.withheld, 'savepoint')}.` : headline,
    describeText(outcome),
    describeMasking(tally),
    ...describeUnfiled(outcome),
    findings.length > 0 && `Findings: ${countsByRule(findings)}. "savepoint-trail check" lists them.`,
  ];
  return lines.filter((line) => line !== false);
}

export function formatBytes(bytes: number): string {
  if (bytes >= 1e9) return `${(bytes / 1e9).toFixed(1)} GB`;
  return bytes >= 1e6 ? `${(bytes / 1e6).toFixed(1)} MB` : `${Math.ceil(bytes / 1e3)} KB`;
}

function describeText({ tally: { messages, passages, characters }, context, total }: Outcome): string | false {
  if (total === 0) return false;
  if (context === 'none' && characters === 0) {
    return 'Tags only: no conversation or note text is included. To add the text around each tag, use --context excerpt.';
  }
  const amounts = `${counted(messages, 'message')} and ${counted(passages, 'passage')} of notes`;
  const less = context === 'full' ? '--context excerpt or none' : '--context none';
  return `Text included: ${amounts}, ${counted(characters, 'character')}. For less, use ${less}, --exclude-project, or "hide".`;
}

function describeMasking({ masked }: Tally): string | false {
  if (masked.length === 0) return false;
  const kinds = [...groupBy(masked, (value) => value.kind)].map(
    ([kind, values]) => `${kind}: ${formatCount(values.length)}`,
  );
  const places = [...new Set(masked.map(placeOf))];
  const more = places.length > PLACES_SHOWN ? ` and ${counted(places.length - PLACES_SHOWN, 'more place')}` : '';
  return `Masked ${counted(masked.length, 'value')} (${kinds.join(', ')}) at ${places.slice(0, PLACES_SHOWN).join(', ')}${more}.`;
}

function describeUnfiled({ settings, total, unfiled }: Outcome): string[] {
  if (unfiled === 0) return [];
  const lines: string[] = [];
  if (settings.projects.exclude.length > 0) {
    lines.push(
      `Excluding a project leaves Unfiled in: ${counted(unfiled, 'Unfiled savepoint still goes', 'Unfiled savepoints still go')} out. To stop that, add --exclude-project Unfiled.`,
    );
  }
  if (unfiled >= 3 && unfiled * 4 >= total) {
    lines.push(
      `${formatCount(unfiled)} savepoints are Unfiled. File them by "path", conversation "title" or "id" in savepoint-trail.config.json:`,
      '  { "projects": { "assign": [{ "project": "garden", "path": "notes/garden/**" }] } }',
    );
  }
  return lines;
}
