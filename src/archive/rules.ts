import { type TagRule, tagRules } from '../../plugins/remark-savepoint/syntax.js';
import { findingsOf } from '../common/finding.js';

/** @public The manual lists these. */
export const archiveRules = {
  conflict: {
    severity: 'error',
    meaning: "Two copies of one savepoint give a field different values. The earlier copy's value is used.",
    fix: 'Make the copies agree, or give the changed one its own timestamp and a supersedes: field.',
  },
  'duplicate-name': {
    severity: 'error',
    meaning: 'Two savepoints have the same name in their id: fields. The name leads to the earlier one.',
    fix: 'Give each savepoint its own id: name.',
  },
  'broken-reference': {
    severity: 'warning',
    meaning: 'A stated link names no savepoint, several, or a later one, or it makes a circle. It is left out.',
    fix: 'Name one earlier savepoint by its id, its id: name or its exact headline. "savepoint-trail search" finds them.',
  },
  'image-left-out': {
    severity: 'info',
    meaning: 'A record shows an image that is missing, unreadable, private, excluded or outside its repository.',
    fix: 'To publish it, put it beside the record as PNG, JPEG, GIF, WebP or SVG, and correct its address.',
  },
  'timestamp-mismatch': {
    severity: 'warning',
    meaning: "The tag's time is more than a day away from the time of its message.",
    fix: 'Give the assistant the date when you ask for a savepoint. Changing a timestamp changes the id.',
  },
  'likely-misspelt-rule': {
    severity: 'error',
    meaning: 'A rule has never withheld anything, and something much like it would be published. Publishing stops.',
    fix: 'Correct it. If it is right as it is, list it in "confirmed" in the configuration.',
  },
  'missing-secret-rules': {
    severity: 'error',
    meaning:
      'The trail has secret rules in a local configuration that this machine lacks. Publishing from notes or logs stops.',
    fix: 'Copy savepoint-trail.local.json from the machine that has it, or pass only the committed files: content .savepoints/added.md. To give such a rule up, take it out of the file on that machine, and leave the file in place.',
  },
  'unknown-project': {
    severity: 'warning',
    meaning: 'A project to include or exclude matches nothing.',
    fix: 'Correct the name, or take it out of the options.',
  },
  'unused-exclude': {
    severity: 'warning',
    meaning: 'An "exclude" has never matched a file.',
    fix: 'Correct it, or take it out.',
  },
  'unknown-hidden-id': {
    severity: 'warning',
    meaning:
      '"hide" lists an id that no savepoint has had. When a collected file is read, only shortened ids are reported.',
    fix: 'Find the savepoint with "savepoint-trail search" and hide it again, then take this id out of "hide".',
  },
  'unknown-edited-id': {
    severity: 'warning',
    meaning: '"edits" has an id that no savepoint has had. This is not reported when a collected file is read.',
    fix: 'Find the savepoint with "savepoint-trail search", then move or remove its edit.',
  },
  'broken-front-matter': {
    severity: 'warning',
    meaning: 'The opening or closing line of front matter is mistyped or missing.',
    fix: 'Put --- on a line of its own above and below the fields.',
  },
  'likely-example': {
    severity: 'info',
    meaning: 'A tag stands where examples usually do, so it is not published until you keep it.',
    fix: 'If it records a real moment, run "savepoint-trail keep" with its id.',
  },
  'hidden-namesake': {
    severity: 'info',
    meaning:
      'A withheld decision record has the title and date of another. Hiding the id that they would share hides both.',
    fix: 'To publish it, run "savepoint-trail keep" with its id.',
  },
  'hidden-after-correction': {
    severity: 'info',
    meaning: 'A savepoint is withheld because it seems to be a hidden one with new words or a new date.',
    fix: 'To publish it, run "savepoint-trail keep" with its id.',
  },
  'private-chat': {
    severity: 'info',
    meaning: 'A savepoint is withheld because its chat was held below a folder named "private" or "_drafts".',
    fix: 'To publish one, give its id to "savepoint-trail keep". To publish all the chats of a folder, list its name in "projects.keep".',
  },
  'private-record': {
    severity: 'info',
    meaning:
      'A decision record is withheld because its folder or a mark, such as "status: draft" in its front matter, says that it is private.',
    fix: 'To publish it, take the mark out. For a draft, write "status: proposed".',
  },
  'withheld-after-collecting': {
    severity: 'warning',
    meaning: 'The collected file still holds a savepoint that is now withheld, excluded or gone from its source.',
    fix: 'Run "savepoint-trail collect" before you commit, which moves it to the store.',
  },
  'merge-conflict': {
    severity: 'warning',
    meaning: "A collected file has git's conflict marks. Both sides are read.",
    fix: 'Run "collect", which keeps both sides and writes the file without the marks.',
  },
  'merged-back': {
    severity: 'warning',
    meaning: 'A merge had put withheld text back into a collected file, and this run has taken it out again.',
    fix: 'Commit the file.',
  },
  retelling: {
    severity: 'info',
    meaning: 'One savepoint has copies in several places.',
    fix: 'Nothing to do: the copies are shown as one savepoint.',
  },
} as const;

export const finding = findingsOf(archiveRules);
export const tagFinding = findingsOf(tagRules);

export function isTagRule(name: string): name is TagRule {
  return Object.hasOwn(tagRules, name);
}
