import { errorCode } from '../common/errors.js';
import { type Finding, findingsOf } from '../common/finding.js';

export const sourceRules = {
  'unreadable-file': {
    severity: 'error',
    fix: 'Give yourself permission to read it, or leave it out with --exclude.',
  },
  'broken-archive': {
    severity: 'error',
    fix: 'Download it again, or unpack it and pass the folder.',
  },
  'archive-too-large': {
    severity: 'error',
    fix: 'Unpack it and pass the folder.',
  },
  'record-too-large': {
    severity: 'error',
    fix: 'Copy its tags into a note, or remove its pasted files and images.',
  },
  'nesting-too-deep': {
    severity: 'error',
    fix: 'Copy its tags into a note, or remove the nested value.',
  },
  'broken-json': {
    severity: 'error',
    fix: 'Export it again, or mend the JSON.',
  },
  'broken-database': {
    severity: 'error',
    fix: 'Close its tool and run the command again, or copy the database again with its -wal file.',
  },
  'bad-line': {
    severity: 'warning',
    fix: 'Mend or delete the line. A log that is still being written mends its last line itself.',
  },
  'unknown-format': {
    severity: 'warning',
    fix: 'Pass a JSON file by name to take its tags alone, or write the messages as JSONL with "role" and "content".',
  },
  'unknown-file-type': {
    severity: 'warning',
    fix: 'Pass the file itself as a path to read it as a note, or leave it out with --exclude.',
  },
  'packed-collection': {
    severity: 'warning',
    fix: 'Unpack it and pass the file.',
  },
  'file-vanished': {
    severity: 'warning',
    fix: 'Run the command again if it was being moved or replaced.',
  },
  'not-a-file': {
    severity: 'warning',
    fix: 'Save its text in an ordinary file, or leave it out with --exclude.',
  },
  'broken-link': {
    severity: 'warning',
    fix: 'Mend or delete the link, or leave it out with --exclude.',
  },
  'unknown-encoding': {
    severity: 'warning',
    fix: 'Save it as UTF-8.',
  },
  'unused-exclude': {
    severity: 'warning',
    fix: 'Check its spelling, because what it was meant to keep back is being read.',
  },
  'unread-history': {
    severity: 'warning',
    fix: 'Check that "git log" shows the whole history there. In GitHub Actions, check out with fetch-depth: 0.',
  },
  'decision-records': {
    severity: 'info',
    fix: 'Add --records adr, or "records": ["adr"] in the configuration, to make each a savepoint.',
  },
  'old-copy': {
    severity: 'info',
    fix: 'Pass the file itself as a path if you want it read.',
  },
  'text-left-out': {
    severity: 'info',
    fix: 'Split the file if you want to publish all of its text.',
  },
  'machinery-tag': {
    severity: 'info',
    fix: 'If it records a real decision, copy it into a note or a visible message.',
  },
} as const;

type SourceRule = keyof typeof sourceRules;

export const sourceFinding = findingsOf(sourceRules);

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
