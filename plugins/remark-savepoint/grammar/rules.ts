/** Everything the grammar can report. People script against these names, so they never change. */
export const tagRules = {
  'tag-too-large': {
    severity: 'error',
    message: 'The tag is over 64 KB, and was refused.',
    fix: 'Keep a tag under 64 KB: close it sooner, and leave long text outside it.',
  },
  'front-matter-refused': {
    severity: 'error',
    message: 'The front matter nests over 256 levels or expands too far, and was refused.',
    fix: 'Write the fields as plain key: value lines, without deep nesting or YAML aliases.',
  },
  'missing-field': {
    severity: 'warning',
    message: 'The tag lacks a required field.',
    fix: 'Give the tag a category, a function and a timestamp.',
  },
  'missing-headline': {
    severity: 'warning',
    message: 'The tag has no text, so its headline comes from the text beside it or from its other fields.',
    fix: 'Add one line that starts with # and says what was decided.',
  },
  'unreadable-timestamp': {
    severity: 'warning',
    message: 'The timestamp could not be read, and is treated as missing.',
    fix: 'Write the time in ISO 8601, such as 2026-10-09T21:14:00Z.',
  },
  'ambiguous-timestamp': {
    severity: 'warning',
    message: 'The timestamp does not say which number is the month, and is treated as missing.',
    fix: 'Put the year first, such as 2025-04-03.',
  },
  'unclosed-tag': {
    severity: 'warning',
    message: 'The tag never closes, so it was read to the end of a paragraph.',
    fix: 'End the tag with /> on a line of its own, or its body with </Savepoint>.',
  },
  'unreadable-tag': {
    severity: 'warning',
    message: 'This starts like a tag, but has too little to make a savepoint.',
    fix: 'Give it key:value fields, a # line and a closing />.',
  },
  'repeated-field': {
    severity: 'warning',
    message: 'A field is given twice with different values, and the first is used.',
    fix: 'Keep one value for each field.',
  },
  'field-after-headline': {
    severity: 'warning',
    message: 'A field follows the # line, so it was read as text.',
    fix: 'Move every field above the # line.',
  },
  'misspelt-tag': {
    severity: 'warning',
    message: 'This looks like a tag whose name is misspelt, so it was not read.',
    fix: 'Begin it with <Savepoint.',
  },
  'misspelt-field': {
    severity: 'info',
    message: 'A field is one typing slip away from a known one that the tag lacks.',
    fix: 'Correct its name. Until then it is kept as a field of your own.',
  },
  'legacy-syntax': {
    severity: 'info',
    message: 'The tag is not written in version 3 syntax.',
    fix: 'Nothing is lost. Write new tags as key:value lines and one # line inside <Savepoint … />.',
  },
  'loose-timestamp': {
    severity: 'info',
    message: 'The time has no zone, so it is ordered as UTC.',
    fix: 'End the time with Z or an offset.',
  },
  'several-headlines': {
    severity: 'info',
    message: 'The tag has several # lines. The first is its headline, and the rest is its body.',
    fix: 'Keep one # line, and put the reason in context.',
  },
  'tag-in-comment': {
    severity: 'info',
    message: 'The tag is inside a comment, so it is withheld.',
    fix: 'Move the tag out of the comment to publish it.',
  },
  'tag-template': {
    severity: 'info',
    message: 'The timestamp or headline is a placeholder, so this was passed over as a template.',
    fix: 'Fill in the timestamp and the headline if it records a real moment.',
  },
  'tag-example': {
    severity: 'info',
    message: 'The code fence is marked as an example, so this was passed over.',
    fix: 'Remove the word example from the fence if it records a real moment.',
  },
  'tag-mention': {
    severity: 'info',
    message: 'This is quoted in a sentence or has no fields, so it was passed over as a mention.',
    fix: 'If it records a real moment, give it fields and a line of its own.',
  },
} as const;

export type TagRule = keyof typeof tagRules;
