import { tagRules } from '../../../plugins/remark-savepoint/syntax.js';
import type { Finding } from '../../common/finding.js';
import { groupBy } from '../../common/group.js';
import { compareText } from '../../common/order.js';
import type { Snapshot } from '../../core/snapshot.js';
import { summariseFindings } from '../../reports/audit/audit.js';
import { trailRules } from '../../reports/audit/rules.js';
import { isUnreadableTag } from '../../reports/findings.js';
import type { Trail } from '../../trail/types.js';

const MAX_PROJECTS = 40;
const MAX_CHECKPOINTS = 10;
const MAX_PER_RULE = 5;
/** How many savepoints that cannot be reconstructed are named on the page, over all projects. */
const MAX_NAMED = 40;

export type PublicAudit = Awaited<ReturnType<typeof publicAudit>>;

/** The audit as a site may show it: only what is about a published savepoint, with no paths, at a bounded size. */
export async function publicAudit({ trail, audit: runAudit }: Snapshot) {
  const audit = await runAudit();
  const ruleOrder = [...new Set(audit.findings.map(({ rule }) => rule))];
  // Sorted by id. The audit's own order is by source path, which a site must not reveal.
  const findings = audit.findings
    .filter(({ id }) => id !== null && trail.byId.has(id))
    .sort((a, b) => ruleOrder.indexOf(a.rule) - ruleOrder.indexOf(b.rule) || compareText(a.id, b.id));
  const leastCompleteFirst = audit.projects.toSorted(
    (a, b) => b.cannotBeReconstructed.length - a.cannotBeReconstructed.length,
  );
  const projects = firstOf(leastCompleteFirst, MAX_PROJECTS);
  const namedInEach = Math.floor(MAX_NAMED / projects.shown.length);
  return {
    summary: summariseFindings(findings),
    rules: [...groupBy(findings, ({ rule }) => rule).values()].map((group) => ruleSummary(group, trail)),
    projects: {
      more: projects.more,
      shown: projects.shown.map((row) => ({ ...row, named: firstOf(row.cannotBeReconstructed, namedInEach) })),
    },
    checkpoints: firstOf(audit.checkpoints.toReversed(), MAX_CHECKPOINTS),
    notRun: audit.notRun,
    unreadable: audit.findings.filter(isUnreadableTag).length,
  };
}

function ruleSummary(findings: [Finding, ...Finding[]], trail: Trail) {
  const [{ rule, severity, fix }] = findings;
  // Only these rules' messages are sure to hold no file's name, which a site must not reveal.
  const showsMessages = rule in tagRules || rule in trailRules || rule === 'conflict';
  const cases = findings.flatMap(({ id, message }) => {
    const savepoint = trail.byId.get(id ?? '');
    return savepoint ? [{ savepoint, message: showsMessages ? message : null }] : [];
  });
  const isUniform = cases.every(({ message }) => message === cases[0]?.message);
  return { rule, severity, fix, message: isUniform ? cases[0]?.message : null, cases: firstOf(cases, MAX_PER_RULE) };
}

function firstOf<Item>(items: Item[], limit: number): { shown: Item[]; more: number } {
  return { shown: items.slice(0, limit), more: Math.max(0, items.length - limit) };
}
