import { idAndHeadline } from '../../core/details.js';
import { type SearchResult, type SearchResults, searchData } from '../../core/search.js';
import type { Snapshot } from '../../core/snapshot.js';
import { lastRevisionsIn } from '../../trail/history/branch.js';
import { latestRevisionLabel } from '../../trail/labels.js';
import { successorsOf } from '../../trail/status.js';
import type { Trail } from '../../trail/types.js';
import { indented, statusLine } from './details.js';
import { asText, FORMATS, type Format } from './savepoints.js';

/** As `list` would print them, but text and JSON also say where each one matched, and add the closest. */
export function formatResults(results: SearchResults, format: Format, snapshot: Snapshot): string {
  const { matches } = results;
  if (format === 'csv' || format === 'md') return FORMATS[format](matches.map(({ savepoint }) => savepoint));
  if (format === 'text') return resultsAsText(results, snapshot.trail);

  const data = searchData(results, snapshot);
  if (format === 'jsonl') return data.savepoints.map((savepoint) => JSON.stringify(savepoint)).join('\n');
  return JSON.stringify(data, null, 2);
}

function resultsAsText({ matches, closest }: SearchResults, trail: Trail): string {
  const blocks = (results: SearchResult[]) => results.map((result) => resultAsText(result, trail));
  return [...blocks(matches), ...(closest.length > 0 ? ['Closest matches:', ...blocks(closest)] : [])].join('\n\n');
}

function resultAsText({ savepoint, found }: SearchResult, trail: Trail): string {
  const successors = savepoint.abandoned ? [] : successorsOf(savepoint).map(({ from }) => from);
  const status = successors.length > 0 ? [statusLine(savepoint, trail)] : [];
  for (const end of successors.length > 0 ? lastRevisionsIn(trail)(savepoint) : []) {
    const { id } = end.savepoint;
    if (!successors.includes(id)) status.push(`${latestRevisionLabel(end)} ${idAndHeadline(id, trail)}`);
  }
  const places = found.map(({ label, text }) => {
    const isPrinted = text === savepoint.headline || text === savepoint.context;
    return isPrinted ? `Found in ${label}` : `Found in ${label}: ${text}`;
  });
  return [asText(savepoint), ...[...status, ...places].map(indented)].join('\n');
}
