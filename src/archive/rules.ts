import { type TagRule, tagRules } from '../../plugins/remark-savepoint/syntax.js';
import { findingsOf } from '../common/finding.js';

/** @public The manual lists these. */
export const archiveRules = {
  conflict: {
    severity: 'error',
    meaning: 'Two copies of one id differ in a field.',
    fix: 'Make the copies agree, or give the changed one its own timestamp and a supersedes: field.',
  },
  'duplicate-name': {
    severity: 'error',
    meaning: 'One id: name is on two savepoints. The earlier keeps the redirect.',
    fix: 'Give each savepoint its own id: name.',
  },
  'broken-reference': {
    severity: 'warning',
    meaning: 'A stated link is dangling, ambiguous, circular or points forward in time. It is left out.',
    fix: 'Name one earlier savepoint by its id, its id: name or its exact headline. "savepoint-trail search" finds them.',
  },
  'timestamp-mismatch': {
    severity: 'warning',
    meaning: "The tag's time is more than a day from its original message's.",
    fix: 'Give the assistant the date when you ask for a savepoint. Changing a timestamp changes the id.',
  },
  'unknown-project': {
    severity: 'warning',
    meaning: 'A project to include or exclude matches nothing.',
    fix: 'Correct the name, or take it out of the options.',
  },
  'unknown-hidden-id': {
    severity: 'warning',
    meaning: '"hide" lists an id that nothing has. A whole id is quiet when a collected file is read.',
    fix: 'Check that the savepoint is not published under a new id, then take the old id out of "hide".',
  },
  'unknown-edited-id': {
    severity: 'warning',
    meaning: '"edits" has an id that nothing has. It is quiet when a collected file is read.',
    fix: 'Check that the savepoint is not published, unedited, under a new id, then move or remove its edit.',
  },
  'broken-front-matter': {
    severity: 'warning',
    meaning: 'The opening or closing line of front matter is mistyped or missing.',
    fix: 'Put --- on a line of its own above and below the fields.',
  },
  'likely-example': {
    severity: 'info',
    meaning: 'A tag is held back because of its surroundings.',
    fix: 'If it records a real moment, run "savepoint-trail keep" with its id.',
  },
  'note-hidden-by-id': {
    severity: 'info',
    meaning: "A note's savepoint is hidden by an id that an edit would change.",
    fix: 'Write publish:false in the tag.',
  },
  'edited-after-collecting': {
    severity: 'warning',
    meaning: 'A note no longer holds a savepoint that was collected from it.',
    fix: 'Run "collect --prune" to remove the old savepoint, or restore its tag.',
  },
  'excluded-after-collecting': {
    severity: 'warning',
    meaning: 'A savepoint was collected from a note that is now excluded.',
    fix: 'Run "collect --prune" to remove the savepoint, or stop excluding its note.',
  },
  'withheld-after-collecting': {
    severity: 'warning',
    meaning: 'The collected file holds a savepoint that its source now withholds.',
    fix: 'Run "collect" to remove it, since a build that lacks the note would still publish it.',
  },
  'merge-conflict': {
    severity: 'warning',
    meaning: "A collected file has git's conflict marks. Both sides are read.",
    fix: 'Run "collect", which keeps both sides and writes the file without the marks.',
  },
  retelling: {
    severity: 'info',
    meaning: 'One savepoint is told in several places.',
    fix: 'Nothing to do: the copies are shown as one savepoint.',
  },
} as const;

export const finding = findingsOf(archiveRules);
export const tagFinding = findingsOf(tagRules);

export function isTagRule(name: string): name is TagRule {
  return Object.hasOwn(tagRules, name);
}
