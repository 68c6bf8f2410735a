// Files of 2025 have no element around a tool, and later ones have none around its errors. A reply is parts with a
// rule between them, and a tool's part is known by its shape.
import type { Span } from '../../../plugins/remark-savepoint/syntax.js';

const RULE = /\n *\n--- *(?:\n(?= *\n|$)|$)/g;
/** A command and its output, an edit, and a rules file that was fetched. */
const FENCED = /^(?:```(?:bash|diff)\n|### Rule: .*\n)/;
const NAMED = /^Tool use: \*\*/;
const WITH_OUTPUT = /^```bash\n(?:(?!\n```)[\s\S])*\n```\n\n```\n/;
const REPORTS = [
  'Read file: .*$',
  '(?:Cancelled|<no message>)$',
  'The string to replace (?:was not found|is found multiple)',
  'Cannot (?:edit|read) files blocked',
  "Could not (?:find file '|resolve URI)",
  'Model provided invalid ',
  'Command contains newline characters',
  'Tool call timed out',
  'This file is already being edited',
];
const REPORT = new RegExp(`^(?:${REPORTS.join('|')})`);
/** How many rules in a tool's output are looked past. */
const MAX_RULES = 200;

/**
 * The tools' parts of one reply, each with the rule after it.
 * @param hasElements True for a file whose tools are in elements, so that a part that is only code is talk.
 */
export function findBareTools(text: string, reply: Span, hasElements: boolean): Span[] {
  const ends = [...text.slice(reply.start, reply.end).matchAll(RULE)].map((rule) => rule.index + rule[0].length);
  const starts = [0, ...ends].map((offset) => reply.start + offset);
  const parts = starts.map((start, at) =>
    text
      .slice(start, starts[at + 1] ?? reply.end)
      .replace(RULE, '')
      .replace(/^\s*(?:---\s+)*/, '')
      .replaceAll('\0', ' ')
      .replace(/(?<! ) +$/gm, '')
      .trim(),
  );
  const tools: Span[] = [];
  for (let at = 0; at < parts.length; at++) {
    const last = lastPartOfTool(parts, at, hasElements);
    if (last === null) continue;
    tools.push({ start: starts[at] as number, end: starts[last + 1] ?? reply.end });
    at = last;
  }
  return tools;
}

/** Output may have rules of its own, so a tool runs on until its fences are closed. Null if the part is talk. */
function lastPartOfTool(parts: string[], first: number, hasElements: boolean): number | null {
  const part = parts[first] as string;
  if (part === '' || REPORT.test(part)) return first;
  const isNamed = NAMED.test(part);
  if (isNamed && fencesIn(part) % 2 === 0) return first;
  if (!isNamed && (hasElements || !FENCED.test(part))) return null;
  // A reply may open with code too, and then goes on in words.
  if (part.startsWith('`') && !WITH_OUTPUT.test(part)) return /\n```\n+(?!\n|```)/.test(part) ? null : first;

  let fences = 0;
  let firstClosed: number | undefined;
  for (const [offset, later] of parts.slice(first, first + MAX_RULES).entries()) {
    fences += fencesIn(later);
    if (firstClosed !== undefined && opensTool(later)) break;
    if (!later.endsWith('```')) continue;
    if (fences % 2 === 0) return first + offset;
    firstClosed ??= first + offset;
  }
  return firstClosed ?? first;
}

function opensTool(part: string): boolean {
  return FENCED.test(part) || NAMED.test(part);
}

function fencesIn(part: string): number {
  return part.match(/^ *```|```$/gm)?.length ?? 0;
}
