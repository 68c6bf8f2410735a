import type { Finding } from '../common/finding.js';
import { groupBy } from '../common/group.js';
import { counted, formatCount } from '../common/wording.js';

const SHOWN_PER_RULE = 3;

export function placeOf({ path, line }: Pick<Finding, 'path' | 'line'>): string {
  return [path, path && line].filter(Boolean).join(':');
}

export function isProblem(finding: Finding): boolean {
  return finding.severity !== 'info';
}

/** Something that was meant as a tag, and made no savepoint. */
export function isUnreadableTag({ rule, id }: Finding): boolean {
  return (
    id === null &&
    ['unreadable-tag', 'misspelt-tag', 'unclosed-tag', 'tag-too-large', 'front-matter-refused'].includes(rule)
  );
}

/** The first few warnings and errors of each rule, as `path:line: message`, and a count of the rest. */
export function warningLines(findings: Finding[]): string[] {
  return [...groupBy(findings.filter(isProblem), (finding) => finding.rule)].flatMap(([rule, group]) => {
    const lines = group
      .slice(0, SHOWN_PER_RULE)
      .map((finding) => `${placeOf(finding) || finding.severity}: ${finding.message} ${finding.fix} [${rule}]`);
    const more = group.length - lines.length;
    return more > 0 ? [...lines, `… and ${counted(more, 'more finding')} of ${rule}.`] : lines;
  });
}

/** "2 retelling, 1 template" */
export function countsByRule(findings: Finding[]): string {
  return [...groupBy(findings, (finding) => finding.rule)]
    .map(([rule, group]) => `${formatCount(group.length)} ${rule}`)
    .join(', ');
}
