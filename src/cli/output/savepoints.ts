import { inlineText } from '../../common/markdown-text.js';
import { titleOf } from '../../common/record-number.js';
import { spaced, UNFILED } from '../../common/wording.js';
import { type SavepointData, savepointData, toData } from '../../core/data.js';
import { placeOf } from '../../reports/findings.js';
import { statusWords } from '../../trail/labels.js';
import type { Savepoint } from '../../trail/types.js';

const CSV_COLUMNS = [
  'id',
  'timestamp',
  'project',
  'headline',
  'context',
  'body',
  'status',
  'kind',
  'category',
  'function',
  'keywords',
  'importance',
  'confidence',
  'influence',
] as const satisfies (keyof SavepointData)[];

export const FORMATS = {
  text: (savepoints) => savepoints.map(asText).join('\n\n'),
  json: (savepoints) => JSON.stringify(toData(savepoints), null, 2),
  jsonl: (savepoints) => savepoints.map((savepoint) => JSON.stringify(savepointData(savepoint))).join('\n'),
  csv: (savepoints) => [[...CSV_COLUMNS, 'path', 'line'].join(), ...savepoints.map(asCsvRow)].join('\n'),
  md: (savepoints) => savepoints.map(asMarkdown).join('\n'),
} satisfies Record<string, (savepoints: Savepoint[]) => string>;

export type Format = keyof typeof FORMATS;

export function asText(savepoint: Savepoint): string {
  const { id, context, sources } = savepoint;
  const lines = [titleOf(savepoint), context, sources[0] && placeOf(sources[0])].filter(Boolean);
  return [[id, ...factsOf(savepoint)].join(' · '), ...lines].join('\n').replaceAll('\n', '\n  ');
}

function factsOf({ id, timestamp, project, function: role, kind, status }: Savepoint): string[] {
  const day = timestamp?.slice(0, 10);
  return [
    ...(day && !id.startsWith(day) ? [day] : []),
    project ?? UNFILED,
    spaced(role ?? kind),
    ...(status === 'standing' ? [] : [statusWords(status)]),
  ];
}

function asMarkdown(savepoint: Savepoint): string {
  const { id, context } = savepoint;
  const facts = inlineText(factsOf(savepoint).join(' · '));
  return `- **${inlineText(titleOf(savepoint))}**${context ? ` ${inlineText(context)}` : ''} (\`${id}\` · ${facts})`;
}

function asCsvRow(savepoint: Savepoint): string {
  const [source] = savepoint.sources;
  const values = [...CSV_COLUMNS.map((column) => savepoint[column]), source?.path, source?.line];
  return values.map((value) => csvCell([value ?? []].flat().join(', '))).join();
}

/** A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. */
function csvCell(value: string): string {
  const text = /^(\s*[=+@-]|\t)/.test(value) ? `'${value}` : value;
  return /[",;\t\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
