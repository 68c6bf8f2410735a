import type { Finding } from '../../common/finding.js';
import { groupBy } from '../../common/group.js';
import { counted, formatCount, paragraphs } from '../../common/wording.js';
import { type Audit, type Completeness, describeNotRun, summariseFindings } from '../../reports/audit/audit.js';
import { placeOf } from '../../reports/findings.js';
import { facetsByState } from '../../trail/checkpoints/facets.js';

export function auditAsJson({ findings, projects, checkpoints, notRun }: Audit): string {
  const data = {
    schemaVersion: 1,
    findings,
    projects: projects.map(({ project, selfContained, relyOnExcerpt, cannotBeReconstructed }) => ({
      project: project.name,
      selfContained,
      relyOnExcerpt,
      cannotBeReconstructed: cannotBeReconstructed.map(({ id }) => id),
    })),
    checkpoints: checkpoints.map(({ checkpoint, facets }) => ({ id: checkpoint.id, facets })),
    notRun,
  };
  return JSON.stringify(data, null, 2);
}

/** The gravest findings come last, beside the verdict, where a long audit leaves them on the screen. */
export function auditAsText({ findings, projects, checkpoints, notRun }: Audit): string {
  const savepoints = projects.reduce((sum, { project }) => sum + project.savepoints.length, 0);
  const checked = `Checked ${counted(savepoints, 'savepoint')} in ${counted(projects.length, 'project')}`;
  return paragraphs([
    titled('Projects', projects.flatMap(completenessLines)),
    titled('Checkpoints', checkpoints.flatMap(facetLines)),
    titled('Checks not run', notRun.map(describeNotRun)),
    ...[...groupBy(findings, ({ rule }) => rule).values()].reverse().map(ruleLines),
    [`${checked}: ${summariseFindings(findings)}.`],
  ]);
}

function titled(title: string, lines: string[]): string[] {
  return lines.length === 0 ? [] : [title, ...lines.map((line) => `  ${line}`)];
}

function completenessLines({ project, selfContained, relyOnExcerpt, cannotBeReconstructed }: Completeness): string[] {
  const counts = [
    `${formatCount(selfContained)} self-contained`,
    relyOnExcerpt === null
      ? 'excerpt check not run'
      : counted(relyOnExcerpt, 'relies on its excerpt', 'rely on their excerpts'),
    `${formatCount(cannotBeReconstructed.length)} cannot be reconstructed`,
  ];
  return [`${project.label}: ${counts.join(', ')}`, ...cannotBeReconstructed.map(({ id }) => `  ${id}`)];
}

function facetLines({ checkpoint, facets }: Audit['checkpoints'][number]): string[] {
  const states = facetsByState(facets).map(({ state, names }) => `  ${state}: ${names.join(', ')}`);
  return [`${checkpoint.headline} (${checkpoint.id})`, ...states];
}

function ruleLines(findings: [Finding, ...Finding[]]): string[] {
  const [{ severity, rule, fix }] = findings;
  const lines = findings.map((finding) => {
    const place = placeOf(finding);
    return `${place && `${place}: `}${finding.message}${finding.id ? ` (${finding.id})` : ''}`;
  });
  return titled(`${severity}: ${rule}`, [...lines, `Fix: ${fix}`]);
}
