import { errorCode } from '../common/errors.js';
import { type Finding, findingsOf } from '../common/finding.js';

/** @public The manual lists these. */
export const sourceRules = {
  'unreadable-file': {
    severity: 'error',
    meaning: 'A file or folder could not be opened.',
    fix: 'Give yourself permission to read it, or leave it out with --exclude.',
  },
  'broken-archive': {
    severity: 'error',
    meaning: 'An archive, or a file in it, is cut short, damaged or encrypted.',
    fix: 'Download it again, or unpack it and pass the folder.',
  },
  'archive-too-large': {
    severity: 'error',
    meaning: 'An archive unpacks to over 32 GB, or nests over 4 archives deep.',
    fix: 'Unpack it and pass the folder.',
  },
  'record-too-large': {
    severity: 'error',
    meaning: 'A line or exported conversation is over 128 MB.',
    fix: 'Copy its tags into a note, or remove its pasted files and images.',
  },
  'nesting-too-deep': {
    severity: 'error',
    meaning: 'JSON nests over 256 levels.',
    fix: 'Copy its tags into a note, or remove the nested value.',
  },
  'broken-json': {
    severity: 'error',
    meaning: 'A JSON document breaks off. What came before was read.',
    fix: 'Export it again, or mend the JSON.',
  },
  'broken-database': {
    severity: 'error',
    meaning: 'A database with a tag is damaged or locked.',
    fix: 'Close its tool and run the command again, or copy the database again with its -wal file.',
  },
  'bad-line': {
    severity: 'warning',
    meaning: 'A JSONL line is not complete JSON.',
    fix: 'Mend or delete the line. A log that is still being written mends its last line itself.',
  },
  'bad-byte': {
    severity: 'warning',
    meaning: 'A JSON file or a UTF-8 note has a byte that is not valid UTF-8.',
    fix: 'Retype the character that reads as "\ufffd", or save the file as UTF-8.',
  },
  'unknown-format': {
    severity: 'warning',
    meaning: 'JSON or a database of an unknown shape holds a tag.',
    fix: 'Pass a JSON file by name to take its tags alone, or write the messages as JSONL with "role" and "content".',
  },
  'unknown-file-type': {
    severity: 'warning',
    meaning: 'Text that is not a note, such as source code, holds a tag.',
    fix: 'Pass the file itself as a path to read it as a note, or leave it out with --exclude.',
  },
  'packed-collection': {
    severity: 'warning',
    meaning: 'A file that "collect" wrote is inside an archive.',
    fix: 'Unpack it and pass the file.',
  },
  'file-vanished': {
    severity: 'warning',
    meaning: 'A file was deleted before it could be read.',
    fix: 'Run the command again if it was being moved or replaced.',
  },
  'not-a-file': {
    severity: 'warning',
    meaning: 'A path is a pipe, socket or device.',
    fix: 'Save its text in an ordinary file, or leave it out with --exclude.',
  },
  'broken-link': {
    severity: 'warning',
    meaning: 'A symbolic link leads nowhere, or to itself.',
    fix: 'Mend or delete the link, or leave it out with --exclude.',
  },
  'unknown-encoding': {
    severity: 'warning',
    meaning: 'A file looks like UTF-16 without a byte order mark.',
    fix: 'Save it as UTF-8.',
  },
  'unread-history': {
    severity: 'warning',
    meaning: 'Git could not be run, or the clone is shallow.',
    fix: 'Check that "git log" shows the whole history there. In GitHub Actions, check out with fetch-depth: 0.',
  },
  'decision-records': {
    severity: 'info',
    meaning: 'A folder holds decision records, and "--records adr" is off.',
    fix: 'Add --records adr, or "records": ["adr"] in the configuration, to make each a savepoint.',
  },
  'unread-record': {
    severity: 'warning',
    meaning: 'A numbered file in a folder of decision records could not be read as one.',
    fix: 'Save it as Markdown, AsciiDoc or reStructuredText that its own tools accept, or leave it out with --exclude.',
  },
  'unknown-record-date': {
    severity: 'warning',
    meaning: "A decision record's date is not understood, has no year, or could be two days. It is not used.",
    fix: 'Write the date as year, month and day, such as 2026-03-14.',
  },
  'unknown-record-status': {
    severity: 'warning',
    meaning: "A decision record's status is not understood. It is listed as proposed.",
    fix: 'Begin the status with Accepted, Proposed, Rejected, Deprecated or Superseded.',
  },
  'inexact-record-date': {
    severity: 'info',
    meaning: "A decision record's date is a whole month, whose first day is taken, or is not labelled as its date.",
    fix: 'Give it a line such as "Date: 2026-03-14", if you know the day.',
  },
  'not-a-record': {
    severity: 'info',
    meaning: 'A file in a folder of decision records is an index, a template or has no number.',
    fix: 'If it is a record, give it a title of its own and begin its name with a number.',
  },
  'old-copy': {
    severity: 'info',
    meaning: 'A deleted or old copy may hold a tag, and was not read.',
    fix: 'Pass the file itself as a path if you want it read.',
  },
  'text-left-out': {
    severity: 'info',
    meaning: 'A file has over 64 MB of text, so what is far from its tags is shown as "[…]".',
    fix: 'Split the file if you want to publish all of its text.',
  },
  'machinery-tag': {
    severity: 'info',
    meaning: 'A tag appears only in a tool call, thinking or other machinery of a log, so it is not published.',
    fix: 'If it records a real decision, copy it into a note or a visible message.',
  },
} as const;

type SourceRule = keyof typeof sourceRules;

export const sourceFinding = findingsOf(sourceRules);

export const IN_TOOL_FILE =
  'A tag appears only in a file that a tool keeps beside a chat, such as an upload, so it is not published.';

const PASSED_OVER: string[] = [
  'old-copy',
  'unknown-format',
  'unknown-file-type',
  'unknown-encoding',
] satisfies SourceRule[];

/** Whether a finding says that a file which may hold a tag was not read. */
export function isPassedOver({ rule, message }: Finding): boolean {
  return PASSED_OVER.includes(rule) || message === IN_TOOL_FILE;
}

/** Raises a finding about the file that is being read. */
export type Report = (rule: SourceRule, message: string, line?: number | null) => void;

export function unreadable(path: string, error: unknown): Finding {
  const code = errorCode(error) ?? (error instanceof Error ? error.name : 'unknown');
  if (code === 'ENOENT' && path.includes('\ufffd'))
    return sourceFinding('unreadable-file', 'Its name is not UTF-8, so it cannot be opened until it is renamed.', {
      path,
    });
  if (code === 'ENOENT') return sourceFinding('file-vanished', 'It was deleted before it could be read.', { path });
  return sourceFinding('unreadable-file', `It could not be read (${code}).`, { path });
}
