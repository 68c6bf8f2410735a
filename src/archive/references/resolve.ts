import type { SavepointRecord } from '../../../plugins/remark-savepoint/record.js';
import type { Finding } from '../../common/finding.js';
import { groupBy } from '../../common/group.js';
import { isLater } from '../../common/order.js';
import type { MergedSavepoint } from '../internal-types.js';
import { finding } from '../rules.js';
import { isWithinDates } from '../select/select.js';
import type { ArchiveSettings } from '../settings.js';
import type { ArchivedSavepoint } from '../types.js';
import { circularEdges } from './cycles.js';
import { createLookup, type Lookup, loosely } from './lookup.js';
import { type Statement, statementInConfig, statementsInTag } from './statements.js';

export interface References extends Pick<ArchivedSavepoint, 'statedLinks' | 'rejectedLinks' | 'replacedByUnpublished'> {
  /** Nothing had replaced it by the end of `until`, though something has since. */
  isReplacedLater: boolean;
  /** New values for fields whose text would show a withheld savepoint, or what an edited one used to say. */
  rewritten: Partial<Pick<SavepointRecord, 'supersedes' | 'influence'>>;
}

type IsPublished = (savepoint: MergedSavepoint) => boolean;

/** Resolves stated references among all savepoints, withheld ones too, and then says only what may be published. */
export function resolveReferences(savepoints: MergedSavepoint[], settings: ArchiveSettings, isPublished: IsPublished) {
  const lookup = createLookup(savepoints);
  const configured = configuredStatements(settings, lookup);
  const statements = [
    ...savepoints.flatMap((savepoint) => statementsInTag(savepoint, lookup)),
    ...configured.statements,
  ];
  const problems = problemsOf(statements);
  const isRevealing = ({ candidates }: Statement) => !candidates?.every(isPublished);
  const sound = statements.filter((statement) => !problems.has(statement));
  const stated = groupBy(statements, (statement) => statement.from);
  const revisions = groupBy(
    sound.filter(({ type, from }) => type === 'revises' && from.shown.kept),
    (statement) => statement.candidates?.[0],
  );
  const upToTheEnd = { ...settings, since: undefined };

  function referencesOf(savepoint: MergedSavepoint): References {
    const own: Statement[] = stated.get(savepoint) ?? [];
    const links = own
      .filter((statement) => !problems.has(statement))
      .map((statement) => ({
        ...statement,
        to: isRevealing(statement) ? null : (statement.candidates?.[0]?.id ?? null),
      }));
    const revisedBy = revisions.get(savepoint);
    return {
      statedLinks: links.flatMap(({ to, type, via }) => (type === 'none' ? [] : [{ to, type, via }])),
      rejectedLinks: links.flatMap(({ to, type }) => (type === 'none' && to ? [to] : [])),
      replacedByUnpublished: revisedBy?.some(({ from }) => !isPublished(from)) ?? savepoint.shown.isReplaced ?? false,
      isReplacedLater: revisedBy?.every(({ from }) => !isWithinDates(from.timestamp, upToTheEnd)) ?? false,
      rewritten: rewrittenFields(own, isRevealing),
    };
  }

  const broken = [...problems].flatMap(([statement, problem]) =>
    isRevealing(statement) ? [] : [report(statement, problem)],
  );
  const findings = [...broken, ...configured.findings, ...duplicateNames(savepoints.filter(isPublished))];
  return { referencesOf, findings };
}

function rewrittenFields(statements: Statement[], isRevealing: (statement: Statement) => boolean) {
  const rewritten: References['rewritten'] = {};
  for (const [via, inField] of groupBy(statements, (statement) => statement.via)) {
    if (via === 'configuration') continue;
    const targets = inField.flatMap(({ candidates }) => candidates ?? []);
    const isReworded = targets.some(
      ({ occurrences: [{ edited }] }) => edited.includes('headline') || edited.includes('timestamp'),
    );
    if (inField.some(isRevealing)) rewritten[via] = null;
    else if (isReworded) rewritten[via] = targets.map(({ id }) => id).join(', ');
  }
  return rewritten;
}

function configuredStatements({ links, hide }: ArchiveSettings, lookup: Lookup) {
  const statements: Statement[] = [];
  const findings: Finding[] = [];
  for (const [index, link] of links.entries()) {
    const [from, rival] = lookup(link.from);
    const isHidden = hide.some((name) => name.includes(link.from) || link.from.includes(name));
    const wasWithheld = isHidden || lookup(link.to)[0]?.shown.isReplaced;
    if (from && !rival) statements.push(statementInConfig(link, from, lookup));
    else if (!wasWithheld) {
      const problem = from ? 'fits several savepoints' : 'names no savepoint';
      findings.push(finding('broken-reference', `In the configuration, links[${index}].from ${problem}.`));
    }
  }
  return { statements, findings };
}

function problemsOf(statements: Statement[]): Map<Statement, string> {
  const problems = new Map<Statement, string>();
  const edges: { from: MergedSavepoint; to: MergedSavepoint; statement: Statement; isForward: boolean }[] = [];
  for (const statement of statements) {
    const { from, candidates, type, via } = statement;
    if (!candidates) continue;
    const [to] = candidates;
    if (!to) problems.set(statement, 'names no savepoint');
    else if (candidates.length > 1) problems.set(statement, `fits ${candidates.length} savepoints`);
    else if (type !== 'none') {
      const isForward = isLater(to.timestamp, from.timestamp);
      // A record's date is often that of its last change, such as its being superseded.
      const mayBeRedated = to.shown.format === 'adr' && via !== 'configuration';
      if (isForward && !mayBeRedated) problems.set(statement, `points forward in time, to ${to.id}`);
      else edges.push({ from, to, statement, isForward });
    }
  }
  // Where two records each claim to replace the other, their dates decide.
  const circular = [...circularEdges(edges)];
  const broken = [
    ...circular.filter(({ isForward }) => isForward),
    ...circularEdges(circular.filter(({ isForward }) => !isForward)),
  ];
  for (const { statement } of broken) problems.set(statement, 'leads in a circle back to this savepoint');
  return problems;
}

function report({ from, via }: Statement, problem: string): Finding {
  const subject = via === 'configuration' ? "The configuration's link from this savepoint" : `Its ${via}: field`;
  return finding('broken-reference', `${subject} ${problem}.`, { id: from.id, ...from.occurrences[0].place });
}

/** The field that a finding from `report` is about. Nothing for a link in the configuration. */
export function fieldOf({ message }: Finding): 'supersedes' | 'influence' | undefined {
  return (['supersedes', 'influence'] as const).find((field) => message.includes(`${field}:`));
}

function duplicateNames(savepoints: MergedSavepoint[]): Finding[] {
  const named = groupBy(savepoints, ({ record }) => record.name && loosely(record.name));
  return [...named].flatMap(([name, group]) => {
    if (name === null || group.length === 1) return [];
    const message = `Its id: name is on ${group.length} savepoints.`;
    return group.map(({ id, occurrences }) => finding('duplicate-name', message, { id, ...occurrences[0].place }));
  });
}
