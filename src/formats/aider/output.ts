// Aider marks only the first line of its own output with `>`, and ends only the last in two spaces. A reply is logged
// as it came, and may have quotes of its own.

const MARKED = /^>(?: |$)/;
const ENTRY = /^(?:>(?: |$)|####(?: |$)|# aider chat started at )/;
const ENDS_OUTPUT = /^(?:#### .* {2}$|# aider chat started at )/;
/** What Aider says first after a reply. */
const REPORT = /^> (?:Tokens: |Applied edit to |Commit [\da-f]{7}|The LLM did not conform|\^C again|litellm\.)/;

/** Overwrites Aider's output with NUL characters, which clean text never holds, so that offsets stay as they are. */
export function maskOutput(text: string): string {
  const lines = text.split('\n');
  // Once an editor has trimmed the lines, nothing tells a quote from output.
  const isTrimmed = !lines.some((line) => ENTRY.test(line) && isEnded(line));
  const masked: string[] = [];
  for (let at = 0; at < lines.length; ) {
    const followsOutput = masked.at(-1)?.startsWith('\0');
    const isMarked = MARKED.test(lines[at] as string);
    const quoted = isMarked && !isTrimmed && !followsOutput ? lengthOfQuote(lines, at) : 0;
    const count = quoted || (isMarked && !isTrimmed ? lengthOfOutput(lines, at) : 1);
    const piece = lines.slice(at, at + count).join('\n');
    masked.push(isMarked && quoted === 0 ? '\0'.repeat(piece.length) : piece);
    at += count;
  }
  return masked.join('\n');
}

function isEnded(line = ''): boolean {
  return line.endsWith('  ');
}

/** In lines, or 0 if this is output. A quote has the mark on every line, and its last does not end an entry. */
function lengthOfQuote(lines: string[], first: number): number {
  let end = first;
  while (MARKED.test(lines[end] ?? '') && !REPORT.test(lines[end] ?? '')) end++;
  const followsEntry = isEnded(lines[first - 1]) && ENTRY.test(lines[first - 1] ?? '');
  if (end === first || followsEntry || isEnded(lines[end - 1]) || REPORT.test(lines[end] ?? '')) return 0;
  // In a reply, two spaces break a line, and more text follows.
  let last = end;
  while (last < lines.length && !isEnded(lines[last]) && !ENTRY.test(lines[last] ?? '')) last++;
  const next = lines[last + 1] || lines[last + 2];
  const isOutput = isEnded(lines[last]) && !ENTRY.test(lines[last] ?? '') && (!next || ENTRY.test(next));
  return isOutput ? 0 : end - first;
}

/** Lines inside output may end in spaces too, but after its last comes another entry or a blank line. */
function lengthOfOutput(lines: string[], first: number): number {
  for (let at = first; at < lines.length && !ENDS_OUTPUT.test(lines[at] as string); at++) {
    const next = lines[at + 1];
    if (isEnded(lines[at]) && (!next || ENTRY.test(next))) return at + 1 - first;
  }
  return 1;
}
