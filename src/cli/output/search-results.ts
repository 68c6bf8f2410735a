import { type SearchResults, searchData } from '../../core/search.js';
import type { Snapshot } from '../../core/snapshot.js';
import { successorOf } from '../../trail/status.js';
import type { Trail } from '../../trail/types.js';
import { indented, statusLine } from './details.js';
import { asText, FORMATS, type Format } from './savepoints.js';

/** As `list` would print them, but text and JSON also say where each one matched. */
export function formatResults(results: SearchResults, format: Format, snapshot: Snapshot): string {
  const { matches } = results;
  if (format === 'csv' || format === 'md') return FORMATS[format](matches.map(({ savepoint }) => savepoint));
  if (format === 'text') return matches.map((match) => matchAsText(match, snapshot.trail)).join('\n\n');

  const data = searchData(results, snapshot);
  if (format === 'jsonl') return data.savepoints.map((savepoint) => JSON.stringify(savepoint)).join('\n');
  return JSON.stringify(data, null, 2);
}

function matchAsText({ savepoint, found }: SearchResults['matches'][number], trail: Trail): string {
  const status = successorOf(savepoint) && !savepoint.abandoned ? [statusLine(savepoint, trail)] : [];
  const places = found.map(({ label, text }) => {
    const isPrinted = text === savepoint.headline || text === savepoint.context;
    return isPrinted ? `Found in ${label}` : `Found in ${label}: ${text}`;
  });
  return [asText(savepoint), ...[...status, ...places].map(indented)].join('\n');
}
