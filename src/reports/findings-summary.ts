// Findings in a sentence or two, for the end of a command. `check` gives them in full.
import type { Finding, Severity } from '../common/finding.js';
import { counted, formatCount } from '../common/wording.js';
import { isPassedOver } from '../files/rules.js';
import { isProblem, warningLines } from './findings.js';

const PLACES_SHOWN = 3;

/** Empty when nothing needs attention. A single warning is given whole. */
export function findingsInOneLine(findings: Finding[]): string {
  const problems = findings.filter(isProblem);
  const held = heldIds(findings).length;
  const unwarned = findings.filter((finding) => !isProblem(finding));
  const passedOver = pathsPassedOver(unwarned).length;
  if (held === 0 && problems.length === 0)
    return describePrivateChats(findings) || describePassedOver(unwarned) || describeRecords(findings) || '';
  if (held === 0 && passedOver === 0 && problems.length === 1) return warningLines(problems).join('');
  const count = (severity: Severity) => problems.filter((finding) => finding.severity === severity).length;
  const counts = [
    count('error') > 0 && counted(count('error'), 'error'),
    count('warning') > 0 && counted(count('warning'), 'warning'),
    passedOver > 0 && `${counted(passedOver, 'file')} passed over`,
    held > 0 && `${counted(held, 'likely example')} held back`,
  ];
  return `${counts.filter(Boolean).join(', ')}. "savepoint-trail check" has the detail.`;
}

function pathsPassedOver(findings: Finding[]): string[] {
  return [...new Set(findings.filter(isPassedOver).flatMap(({ path }) => path ?? []))];
}

export function describePassedOver(findings: Finding[]): string | false {
  const paths = pathsPassedOver(findings);
  const more = paths.length > PLACES_SHOWN ? ` and ${formatCount(paths.length - PLACES_SHOWN)} more` : '';
  return (
    paths.length > 0 &&
    `Passed over ${counted(paths.length, 'file')} that may hold a tag: ${paths.slice(0, PLACES_SHOWN).join(', ')}${more}. "savepoint-trail check" says why.`
  );
}

function heldIds(findings: Finding[]): string[] {
  return [...new Set(findings.flatMap(({ rule, id }) => (rule === 'likely-example' && id ? [id] : [])))];
}

export function describePrivateChats(findings: Finding[]): string | false {
  const [first, ...more] = findings.filter(({ rule }) => rule === 'private-chat');
  const others = more.length > 0 ? ` So ${more.length > 1 ? 'are' : 'is'} ${formatCount(more.length)} more.` : '';
  return first !== undefined && `${first.message}${others} ${first.fix}`;
}

export function describeRecords(findings: Finding[]): string | false {
  const folder = findings.find(({ rule }) => rule === 'decision-records');
  return folder !== undefined && `${folder.path} holds decision records. ${folder.fix}`;
}

export function describeHeld(findings: Finding[]): string | false {
  const [first, ...more] = heldIds(findings);
  if (!first) return false;
  return `Held back ${counted(more.length + 1, 'likely example')}. To publish one, give its id to keep, as in "savepoint-trail keep ${first}", or use /review/ in "savepoint-trail serve".`;
}
