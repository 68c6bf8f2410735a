import { toData } from '../core/data.js';
import type { Loaded } from '../core/pipeline.js';
import { createHighlighter } from '../search/highlight.js';
import type { MemoryIndex } from '../search/memory-index.js';
import type { Query } from '../search/query.js';
import { type Found, whereFound } from '../search/snippet.js';
import { successorOf } from '../trail/status.js';
import type { Savepoint, Trail } from '../trail/types.js';
import { accountData, indented, statusLine } from './account.js';
import { asText, FORMATS, type Format } from './formats.js';

interface Result {
  savepoint: Savepoint;
  found: Found[];
}

/** As `list` would print them, but text and JSON also say where each one matched. */
export function formatMatches(records: MemoryIndex['records'], format: Format, query: Query, loaded: Loaded): string {
  if (format === 'csv' || format === 'md') return FORMATS[format](records.map(({ savepoint }) => savepoint));
  const highlight = createHighlighter(query);
  const results = records.map(({ savepoint, sections }) => ({ savepoint, found: whereFound(sections, highlight) }));
  if (format === 'text') return results.map((result) => resultText(result, loaded.trail)).join('\n\n');

  const savepoints = results.map((result) => resultData(result, loaded));
  if (format === 'jsonl') return savepoints.map((savepoint) => JSON.stringify(savepoint)).join('\n');
  return JSON.stringify({ ...toData([]), savepoints }, null, 2);
}

function resultText({ savepoint, found }: Result, trail: Trail): string {
  const status = successorOf(savepoint) && !savepoint.abandoned ? [statusLine(savepoint, trail)] : [];
  const places = found.map(({ label, text }) => {
    const isPrinted = text === savepoint.headline || text === savepoint.context;
    return isPrinted ? `Found in ${label}` : `Found in ${label}: ${text}`;
  });
  return [asText(savepoint), ...[...status, ...places].map(indented)].join('\n');
}

function resultData({ savepoint, found }: Result, { archive, trail }: Loaded) {
  return {
    ...accountData(savepoint, archive.excerpts.get(savepoint.id), trail),
    matches: found.map(({ label, text }) => ({ in: label, text })),
  };
}
