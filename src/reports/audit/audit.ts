import { hasWords } from '../../archive/text/parts.js';
import type { Archive } from '../../archive/types.js';
import type { Finding, Severity } from '../../common/finding.js';
import { compareText } from '../../common/order.js';
import { counted } from '../../common/wording.js';
import { countsOf } from '../../trail/checkpoints/counts.js';
import { type Facet, facetsOf } from '../../trail/checkpoints/facets.js';
import { lacksContext } from '../../trail/status.js';
import type { Project, Savepoint, Trail } from '../../trail/types.js';
import { checkNearDuplicates, checkProjectNames, checkSavepoint } from './checks.js';

export interface Audit {
  /** From every stage. Errors first, then by rule and place. */
  findings: Finding[];
  projects: Completeness[];
  checkpoints: { checkpoint: Savepoint; facets: Facet[] }[];
  notRun: NotRun[];
}

export interface Completeness {
  project: Project;
  selfContained: number;
  /** Null when excerpts were turned off, so that the check was not run. */
  relyOnExcerpt: number | null;
  cannotBeReconstructed: Savepoint[];
}

/** A check that has no result for some savepoints, and so has not passed. */
export interface NotRun {
  check: string;
  reason: string;
  savepoints: number;
}

const SEVERITY_ORDER: Record<Severity, number> = { error: 0, warning: 1, info: 2 };

/** Says what is wrong with a trail, what is missing from it, and what could not be checked. */
export function auditTrail(archive: Archive, trail: Trail): Audit {
  const projects = [...trail.projects.values()];
  const findings = [
    ...archive.findings,
    ...trail.savepoints.flatMap((savepoint) => [...checkSavepoint(savepoint, hasExcerpt(archive, savepoint))]),
    ...projects.flatMap(checkNearDuplicates),
    ...checkProjectNames(projects),
  ];
  return {
    findings: findings.sort(bySeverityAndPlace),
    projects: projects.map((project) => completenessOf(archive, project)),
    checkpoints: trail.savepoints
      .filter(({ kind }) => kind === 'checkpoint')
      .map((checkpoint) => ({ checkpoint, facets: facetsOf(checkpoint.lines) })),
    notRun: checksNotRun(archive, trail),
  };
}

/** Such as "1 error, 0 warnings and 4 findings for information". */
export function summariseFindings(findings: Finding[]): string {
  const count = (severity: Severity) => findings.filter((finding) => finding.severity === severity).length;
  const problems = `${counted(count('error'), 'error')}, ${counted(count('warning'), 'warning')}`;
  return `${problems} and ${counted(count('info'), 'finding')} for information`;
}

export function describeNotRun({ check, reason, savepoints }: NotRun): string {
  return `${check}: not run for ${counted(savepoints, 'savepoint')}, because ${reason}.`;
}

/** An excerpt that holds nothing but tags explains nothing. */
function hasExcerpt(archive: Archive, { id }: Savepoint): boolean {
  const messages = archive.excerpts.get(id)?.messages ?? [];
  return messages.some(({ parts }) => hasWords(parts));
}

function bySeverityAndPlace(a: Finding, b: Finding): number {
  return (
    SEVERITY_ORDER[a.severity] - SEVERITY_ORDER[b.severity] ||
    compareText(a.rule, b.rule) ||
    compareText(a.path ?? '', b.path ?? '') ||
    (a.line ?? 0) - (b.line ?? 0)
  );
}

function completenessOf(archive: Archive, project: Project): Completeness {
  const indexEntries = project.savepoints.filter(lacksContext);
  const cannotBeReconstructed = indexEntries.filter((savepoint) => !hasExcerpt(archive, savepoint));
  return {
    project,
    selfContained: project.savepoints.length - indexEntries.length,
    relyOnExcerpt: archive.context === 'none' ? null : indexEntries.length - cannotBeReconstructed.length,
    cannotBeReconstructed,
  };
}

function checksNotRun(archive: Archive, trail: Trail): NotRun[] {
  const count = (test: (savepoint: Savepoint) => boolean) => trail.savepoints.filter(test).length;
  return [
    {
      check: 'Whether an excerpt makes up for a missing context line',
      reason: 'excerpts are turned off',
      savepoints: archive.context === 'none' ? count(lacksContext) : 0,
    },
    {
      check: 'Whether a timestamp agrees with its message',
      reason: 'there is no message time to compare it with',
      savepoints: count(({ timestampFrom, messageTime }) => timestampFrom === 'tag' && messageTime === null),
    },
    {
      check: 'Whether anything later seems to revise a savepoint',
      reason: 'there is no date to order by',
      savepoints: count(({ kind, timestamp }) => kind === 'savepoint' && timestamp === null),
    },
    {
      check: 'Whether a count agrees with its incidents',
      reason: 'the count is not a number',
      savepoints: count(({ lines }) => countsOf(lines).some(({ stated }) => stated === null)),
    },
  ].filter(({ savepoints }) => savepoints > 0);
}
