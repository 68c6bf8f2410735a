import { readJsonDocument } from './json-document.js';
import { readJsonLines } from './json-lines.js';
import { extensionOf, isProse, isSideFile, kindByName } from './kinds.js';
import { Log } from './log.js';
import { readProse } from './read-prose.js';
import type { Input, Reading } from './reading.js';
import type { Report } from './rules.js';

const MAX_BAD_LINES = 20;
const UNKNOWN_FORMAT = 'This JSON holds a tag, but is not in a known log format, so it was not read.';

/** Reads JSON or JSONL. A note that only opens like JSON is handed on. */
export async function readLog(input: Input, head: Buffer, reading: Reading): Promise<void> {
  const isAttachment = input.isAttachment || isSideFile(input.name);
  const kind = kindByName(input.name);
  const log = new Log(input.name, isAttachment, reading);
  const problems = heldProblems();
  try {
    if (isOneRecordALine(input.name, head)) await readJsonLines(input.open(), log.add, problems.hold);
    else await readJsonDocument(input, log.add, problems.hold);
  } finally {
    // Whatever came before the break in a broken archive still counts.
    const [unknownTag] = log.finish();
    if (log.isRecognised || !(isAttachment || isProse(kind))) {
      problems.release(reading.report);
      if (unknownTag) reading.report('unknown-format', UNKNOWN_FORMAT, unknownTag[1]);
    }
  }
  if (!log.isRecognised && isProse(kind)) await readProse(input, kind, reading);
}

function isOneRecordALine(name: string, head: Buffer): boolean {
  const text = head
    .toString('latin1')
    .replace(/^\xef\xbb\xbf/, '')
    .trim();
  const firstEnd = text.indexOf('\n');
  if (firstEnd === -1) return !text.startsWith('[');
  const first = text.slice(0, firstEnd).trimEnd();
  const isCalledJson = extensionOf(name) === 'json';
  if (first.startsWith('[')) return !isCalledJson && first.endsWith(']');
  return isCalledJson ? first.endsWith('}') : first !== '{';
}

/** Bad JSON is a problem only once the file has turned out to be meant as JSON. */
function heldProblems(): { hold: Report; release(report: Report): void } {
  const problems: Parameters<Report>[] = [];
  let badLines = 0;
  return {
    hold(rule, message, line) {
      if (rule !== 'bad-line' || ++badLines <= MAX_BAD_LINES) problems.push([rule, message, line]);
    },
    release(report) {
      for (const problem of problems) report(...problem);
      if (badLines > MAX_BAD_LINES) report('bad-line', `${badLines - MAX_BAD_LINES} more lines are not complete JSON.`);
    },
  };
}
