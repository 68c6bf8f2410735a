import fc from 'fast-check';
import { CHECKPOINT, ONE_LINE, TAG } from './tags.js';

/** Set FUZZ_RUNS to search at length from a fresh seed. */
export const SETTINGS = process.env.FUZZ_RUNS ? { numRuns: Number(process.env.FUZZ_RUNS) } : { numRuns: 300, seed: 32 };

const PIECES = [
  ...[TAG, ONE_LINE, CHECKPOINT, '<Savepoint', '<savepoint>', '</Savepoint>', '&lt;Savepoint ', '/>', '>', '||| '],
  ...['category:a', ' type="b"', 'timestamp:2025-04-02', 'publish:false', '# ', 'word', '"', '[', ']', '<div>'],
  ...['\n', '\n', '\n\n', '\r\n', '\r', ' ', '    ', '\t', '> ', '- ', '```', '~~~', '`', '\\', '\uFEFF'],
  ...['<!--', '-->', '{/*', '*/}', '---\ncategory: a\ntimestamp: 2025-04-02\n---\n'],
];

/** Text that is dense in the grammar's own marks. */
export const anyText = fc
  .array(fc.oneof({ arbitrary: fc.constantFrom(...PIECES), weight: 20 }, fc.string({ unit: 'binary', maxLength: 3 })), {
    maxLength: 30,
    size: 'max',
  })
  .map((pieces) => pieces.join(''));
