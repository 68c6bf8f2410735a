// A headline that repeats an earlier one with a higher version number revises it, unless both are releases.

import type { WordReader } from '../similarity/words.js';
import type { Savepoint } from '../types.js';

export interface Version {
  /** The stems of what has the version. */
  of: string;
  /** Null when the headline gives none, which a later `v2` takes for the first. */
  written: string | null;
  numbers: number[];
}

const VERSION = /(?<![\p{L}\p{N}/.])(?:v|(?:version|revision|rev\.?|draft) )(\d{1,4}(?:\.\d{1,4})*)(?![\p{L}\p{N}])/iu;
/** What follows one of these says what is new in this version. */
const CLAUSE_END = /[:;,.!](?: |$)| [-–] |—| \((?!v)/;
const RELEASE =
  /(?<![a-z])(?:releas(?:e|ed|ing)|ship(?:s|ped)?|launch(?:ed)?|publish(?:ed)?|deploy(?:ed)?|tagged|is (?:out|live))(?![a-z]| (?:plan|process|checklist|script|strategy|policy))/i;

export function versionOf(
  { headline, headlineIsDerived, family, function: role }: Savepoint,
  wordsOf: WordReader,
): Version | undefined {
  const [written = null, number = '1'] = VERSION.exec(headline) ?? [];
  const clauses = headline.split(CLAUSE_END);
  const end = Math.max(
    0,
    clauses.findIndex((clause) => VERSION.test(clause)),
  );
  const name = clauses
    .slice(0, end + 1)
    .join(' ')
    .replace(VERSION, ' ');
  const isRelease = RELEASE.test(`${role} ${name}`) || (family === 'milestone' && number.includes('.'));
  const words = wordsOf(name);
  if (headlineIsDerived || isRelease || words.every(({ isWeak }) => isWeak)) return undefined;
  return { of: words.map(({ stem }) => stem).join(' '), written, numbers: number.split('.').map(Number) };
}

export function isHigher({ numbers }: Version, earlier: Version): boolean {
  const differences = numbers.map((number, at) => number - (earlier.numbers[at] ?? 0));
  return (differences.find((difference) => difference !== 0) ?? 0) > 0;
}
