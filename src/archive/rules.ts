import { type TagRule, tagRules } from '../../plugins/remark-savepoint/syntax.js';
import { findingsOf } from '../common/finding.js';

export const archiveRules = {
  conflict: {
    severity: 'error',
    fix: 'Make the copies agree, or give the changed one its own timestamp and a supersedes: field.',
  },
  'duplicate-name': {
    severity: 'error',
    fix: 'Give each savepoint its own id: name.',
  },
  'broken-reference': {
    severity: 'warning',
    fix: 'Name one earlier savepoint, by its id or its id: name.',
  },
  'timestamp-mismatch': {
    severity: 'warning',
    fix: 'Give the assistant the date when you ask for a savepoint. Changing a timestamp changes the id.',
  },
  'unknown-project': {
    severity: 'warning',
    fix: 'Correct the name, or take it out of the options.',
  },
  'unknown-hidden-id': {
    severity: 'warning',
    fix: 'Check that the savepoint is not published under a new id, then take the old id out of "hide".',
  },
  'unknown-edited-id': {
    severity: 'warning',
    fix: 'Check that the savepoint is not published, unedited, under a new id, then move or remove its edit.',
  },
  'broken-front-matter': {
    severity: 'warning',
    fix: 'Put --- on a line of its own above and below the fields.',
  },
  'likely-example': {
    severity: 'info',
    fix: 'If it records a real moment, run "savepoint-trail keep" with its id.',
  },
  'note-hidden-by-id': {
    severity: 'info',
    fix: 'Write publish:false in the tag.',
  },
  'edited-after-collecting': {
    severity: 'warning',
    fix: 'Run "collect --prune" to remove the old savepoint, or restore its tag.',
  },
  'excluded-after-collecting': {
    severity: 'warning',
    fix: 'Run "collect --prune" to remove the savepoint, or stop excluding its note.',
  },
  'withheld-after-collecting': {
    severity: 'warning',
    fix: 'Run "collect" to remove it, since a build that lacks the note would still publish it.',
  },
  'merge-conflict': {
    severity: 'warning',
    fix: 'Run "collect", which keeps both sides and writes the file without the marks.',
  },
  retelling: {
    severity: 'info',
    fix: 'Nothing to do: the copies are shown as one savepoint.',
  },
} as const;

export const finding = findingsOf(archiveRules);
export const tagFinding = findingsOf(tagRules);

export function isTagRule(name: string): name is TagRule {
  return Object.hasOwn(tagRules, name);
}
