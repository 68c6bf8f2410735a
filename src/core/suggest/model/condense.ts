// Long code and pasted output carry no decisions, and neither does an assistant's commentary on its own work.
import { findFences } from '../../../../plugins/remark-savepoint/code.js';

const LONGEST_CODE = 300;
/** This many lines in a row that are not prose are pasted. */
const PASTED_LINES = 6;
const LONGEST_LINE_OF_DATA = 300;

/** How much of a message's start and of its end is sent. A proposal or a question mostly comes last. */
const REACH = {
  user: [5000, 2000],
  answered: [1000, 2000],
  passing: [300, 500],
} as const;

/** `answered` is the assistant's last message before the user speaks, and `passing` is any other of its. */
export type Kind = keyof typeof REACH;

export function condensed(text: string, kind: Kind): string {
  const prose = withoutOutput(withoutLongCode(text))
    .replace(/^-{3,}$|[^\S\n]+$/gm, '')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
  const [head, tail] = REACH[kind];
  if (prose.length <= head + tail) return prose;
  return `${prose.slice(0, head).replace(/\s\S{0,40}$/, '')}\n[Text left out]\n${prose.slice(-tail).replace(/^\S{0,40}\s/, '')}`.toWellFormed();
}

function withoutLongCode(text: string): string {
  return findFences(text)
    .filter(({ start, end }) => end - start > LONGEST_CODE)
    .reduceRight((all, { start, end }) => `${all.slice(0, start)}[Code left out]${all.slice(end)}`, text);
}

/** The first line of a run stays, since it often says what the rest is. */
function withoutOutput(text: string): string {
  const kept: string[] = [];
  let run: string[] = [];
  const endRun = () => {
    const isPasted = run.filter((line) => line.trim()).length >= PASTED_LINES;
    const lines = isPasted ? [run.find((line) => line.trim()) ?? '', '[Output left out]'] : run;
    for (const line of lines) kept.push(line.length > LONGEST_LINE_OF_DATA ? '[Data left out]' : line);
    run = [];
  };
  for (const line of text.split('\n')) {
    if (!isProse(line)) run.push(line);
    else {
      endRun();
      kept.push(line);
    }
  }
  endRun();
  return kept.join('\n');
}

/** A heading or an item of a list counts however short it is. Any other line must be mostly plain words. */
function isProse(line: string): boolean {
  if (/^\s{0,8}(?:#{1,6}|[-*•]|\d{1,2}[.)]) (?:\*\*|\p{L}|`)|^\[(?:Asked|The user|Recorded)/u.test(line)) return true;
  if (
    /^\s+at |^\s*(?:\[?\d{4}-\d\d-\d\d[T ]\d|\[?\d\d:\d\d:\d\d|\[?(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR)\b)|[{};]\s*$/.test(
      line,
    )
  )
    return false;
  // Some scripts have no spaces.
  if (/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Thai}]{4}/u.test(line)) return true;
  const tokens = line
    .replace(/`[^`]*`/g, 'code')
    .trim()
    .split(/\s+/);
  const words = tokens.filter((token) => /^[(*_"“'‘]*[\p{L}\p{M}][\p{L}\p{M}'’-]*[)*_"”'’.,:;!?]*$/u.test(token));
  return words.length >= tokens.length * 0.6 && (words.length >= 3 || !/^\s/.test(line));
}
