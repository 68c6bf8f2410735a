import type { ContextLevel } from '../archive/settings.js';
import type { Tally } from '../archive/types.js';
import type { Finding } from '../common/finding.js';
import { groupBy } from '../common/group.js';
import { counted, formatBytes, formatCount, shortened } from '../common/wording.js';
import type { Settings } from '../config/settings.js';
import { countsByRule, placeOf } from '../reports/findings.js';
import {
  describeHeld,
  describePassedOver,
  describePrivateChats,
  describeRecords,
} from '../reports/findings-summary.js';
import type { Snapshot } from './snapshot.js';

const PLACES_SHOWN = 3;
const NAMES_SHOWN = 20;

interface Outcome {
  settings: Settings;
  tally: Tally;
  context: ContextLevel;
  findings: Finding[];
  total: number;
  unfiled: number;
  /** Those that go out for the first time. */
  newProjects?: string[];
}

/** What was read, and what a site publishes of it. */
export function summariseSite({ settings, archive, trail }: Snapshot, verb: string, newProjects?: string[]): string[] {
  const total = trail.savepoints.length;
  const unfiled = trail.projects.get(null)?.savepoints.length ?? 0;
  const headline = `${verb} ${counted(total, 'savepoint')} in ${counted(trail.projects.size, 'project')}.`;
  return summarise({ ...archive, settings, total, unfiled, newProjects }, headline);
}

export function summarise(outcome: Outcome, headline: string): string[] {
  const { tally, findings } = outcome;
  const lines = [
    `Read ${counted(tally.filesRead, 'file')} (${formatBytes(tally.bytesRead)}).`,
    tally.withheld > 0 ? `${headline} Withheld ${counted(tally.withheld, 'savepoint')}.` : headline,
    outcome.total === 0 && adviceWhenEmpty(tally),
    ...findings.filter(({ rule }) => rule === 'hidden-after-correction').map(({ message, fix }) => `${message} ${fix}`),
    describePrivateChats(findings),
    ...describeDeletedNotes(tally),
    describePassedOver(findings),
    describeHeld(findings),
    describeRecords(findings),
    describeText(outcome),
    outcome.total > 0 && readsRecords(outcome) && 'Each decision record is included whole, at every --context.',
    describeImages(outcome),
    ...describeNewProjects(outcome.newProjects),
    describeMasking(tally),
    describeLongerWords(tally),
    ...describeUnfiled(outcome),
    findings.length > 0 && `Findings: ${countsByRule(findings)}. "savepoint-trail check" lists them.`,
  ];
  return lines.filter((line) => line !== false);
}

export function adviceWhenEmpty({ withheld }: Tally): string {
  return withheld > 0
    ? 'Every savepoint that was found is left out. Check the projects and dates that you asked for, "hide", and marks of privacy.'
    : '"savepoint-trail suggest" finds decisions in chats that have no tags, and "savepoint-trail check" says what was passed over.';
}

export function describeNewProjects(projects: string[] = []): string[] {
  return projects.length > 0 ? [`Going out for the first time: ${projects.join(', ')}.`] : [];
}

function describeDeletedNotes({ ofDeletedNotes }: Tally): string[] {
  if (ofDeletedNotes.length === 0) return [];
  const lines = ofDeletedNotes.map(({ id, headline }) => `  ${id}  ${shortened(headline, 80)}`);
  const count = counted(
    lines.length,
    'savepoint stays although its note was',
    'savepoints stay although their notes were',
  );
  return [`${count} deleted. To withdraw one, give its id to "savepoint-trail hide".`, ...firstOf(lines, '  ')];
}

function describeLongerWords({ masked }: Tally): string | false {
  const words = [...new Set(masked.flatMap(({ word }) => word?.toLowerCase() ?? []))].sort();
  return (
    words.length > 0 &&
    `"mask" also matched inside longer words: ${firstOf(words).join(', ')}. To free one, list it in "unmask".`
  );
}

function firstOf(items: string[], indent = ''): string[] {
  const more = items.length - NAMES_SHOWN;
  return more > 0 ? [...items.slice(0, NAMES_SHOWN), `${indent}and ${formatCount(more)} more`] : items;
}

function readsRecords({ settings }: Outcome): boolean {
  return settings.records?.includes('adr') === true;
}

function describeText(outcome: Outcome): string | false {
  const { tally, context, total } = outcome;
  const { messages, passages, characters } = tally;
  if (total === 0) return false;
  if (context === 'none' && characters === 0) {
    const included = readsRecords(outcome) ? 'Tags and decision records' : 'Tags';
    return `${included} only: no conversation or note text is included. To add the text around each tag, use --context excerpt.`;
  }
  const amounts = `${counted(messages, 'message')} and ${counted(passages, 'passage')} of notes`;
  const less = context === 'full' ? '--context excerpt or none' : '--context none';
  return `Text included: ${amounts}, ${counted(characters, 'character')}. For less, use ${less}, --exclude-project, or "hide".`;
}

function describeImages({ tally: { images }, findings }: Outcome): string | false {
  const leftOut = findings.filter(({ rule }) => rule === 'image-left-out').length;
  const included = `Images included: ${formatCount(images)}, without their camera data. A mask cannot read a photograph.`;
  return (
    [images > 0 && included, leftOut > 0 && `Images left out: ${formatCount(leftOut)}.`].filter(Boolean).join(' ') ||
    false
  );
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
      `${formatCount(unfiled)} savepoints are Unfiled. File them at /review/ in "savepoint-trail serve", or by "path", conversation "title" or "id" in savepoint-trail.config.json:`,
      '  { "projects": { "assign": [{ "project": "garden", "path": "notes/garden/**" }] } }',
    );
  }
  return lines;
}
