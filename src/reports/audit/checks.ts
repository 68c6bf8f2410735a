import { type Finding, findingsOf } from '../../common/finding.js';
import { countsOf, isUnproven } from '../../trail/checkpoints/counts.js';
import { absentFacets } from '../../trail/checkpoints/facets.js';
import { isOpenDrift, lacksContext, lacksTarget } from '../../trail/status.js';
import type { Project, Savepoint } from '../../trail/types.js';
import { lookalikes } from './lookalikes.js';
import { trailRules } from './rules.js';

const finding = findingsOf(trailRules);

function about({ id, sources }: Savepoint, rule: keyof typeof trailRules, message: string): Finding {
  return finding(rule, message, { id, path: sources[0]?.path, line: sources[0]?.line });
}

export function* checkSavepoint(savepoint: Savepoint, hasExcerpt: boolean): Generator<Finding> {
  if (lacksContext(savepoint)) {
    yield hasExcerpt
      ? about(savepoint, 'no-context', 'With no context line, this is an index entry that relies on its excerpt.')
      : about(
          savepoint,
          'no-context-or-excerpt',
          'With no context line and no excerpt, nothing says why this was decided.',
        );
  }
  if (lacksTarget(savepoint)) {
    yield about(savepoint, 'revision-without-target', 'Nothing shows which savepoint this revises.');
  }
  if (isOpenDrift(savepoint)) yield about(savepoint, 'open-drift', 'No later savepoint answers this drift.');
  if (savepoint.kind === 'checkpoint') yield* checkCheckpoint(savepoint);
}

function* checkCheckpoint(checkpoint: Savepoint): Generator<Finding> {
  for (const { label, stated, listed } of countsOf(checkpoint.lines).filter(isUnproven)) {
    const claim = `"${label}" is ${stated}`;
    yield listed === 0
      ? about(checkpoint, 'count-without-identities', `${claim}, but no incident is listed by its identity.`)
      : about(checkpoint, 'count-mismatch', `${claim}, but the distinct identities listed come to ${listed}.`);
  }
  const absent = absentFacets(checkpoint.lines);
  if (absent.length > 0) yield about(checkpoint, 'absent-facets', `This checkpoint leaves out: ${absent.join(', ')}.`);
}

/** A replaced or abandoned savepoint is expected to resemble its successor, and a checkpoint the one before it. */
export function checkNearDuplicates(project: Project): Finding[] {
  const standing = project.savepoints.filter(
    ({ kind, status, headlineIsDerived }) => kind === 'savepoint' && status === 'standing' && !headlineIsDerived,
  );
  const pairs = lookalikes(standing, bareHeadline, (a, b) => Math.min(a.length, b.length) / 7);
  return [...pairs]
    .filter(([later, earlier]) => !later.links.some(({ to }) => to === earlier.id))
    .map(([later, earlier]) => about(later, 'near-duplicate', `Its headline is nearly that of ${earlier.id}.`));
}

function bareHeadline({ headline }: Savepoint): string {
  return headline.toLowerCase().replace(/\p{P}/gu, '');
}

/** The finding is placed on the smaller project, which is more likely the misspelt one. */
export function checkProjectNames(projects: Project[]): Finding[] {
  const largestFirst = projects
    .filter(({ name }) => name !== null)
    .sort((a, b) => b.savepoints.length - a.savepoints.length);
  return [...lookalikes(largestFirst, bareName, typosAllowed)].flatMap(([smaller, larger]) => {
    const message = `The projects "${smaller.label}" and "${larger.label}" look like one.`;
    return smaller.savepoints.slice(0, 1).map((first) => about(first, 'similar-projects', message));
  });
}

/** `client-a` and `client-b` are different projects. Names with different numbers are never alike, so the letter becomes one. */
function bareName({ label }: Project): string {
  return label
    .toLowerCase()
    .normalize('NFKD')
    .replace(/(?<=[\s._-])[a-z]$/, (letter) => String(letter.charCodeAt(0)))
    .replace(/[\s._\p{M}-]/gu, '');
}

function typosAllowed(a: string, b: string): number {
  if (Math.min(a.length, b.length) < 5) return 0;
  const swapsLetters = [...a].sort().join('') === [...b].sort().join('');
  return swapsLetters ? 2 : 1;
}
