import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { Span } from '../../../plugins/remark-savepoint/syntax.js';

type Scanner = (typeof rules)[number];
type Context = Parameters<Scanner['create']>[0];

interface Report {
  range: [number, number];
  /** What the rule found, by name. */
  message: Record<string, string> | undefined;
}

/** Every credential that the rules know has an unbroken run of this length, and most prose has none. */
const LONG_RUN = /(?:^|\s)\S{16}|PRIVATE KEY|_authToken/;

let reports: Report[] = [];

// The rules are called directly. Their usual host is asynchronous, keeps a profile of every call, and would
// let a "secretlint-disable" line in a chat switch masking off.
const context = {
  sharedOptions: {},
  createTranslator: () => (_id: string, found: Report['message']) => found,
  report: (report: Report) => reports.push(report),
} as unknown as Context;

const scanners = rules
  .filter((rule) => !rule.meta.id.endsWith('filter-comments'))
  .map((rule) => rule.create(context, rule.meta.id.endsWith('aws') ? { enableIDScanRule: true } : {}));

export function findKnownCredentials(text: string): Span[] {
  if (!LONG_RUN.test(text)) return [];
  reports = [];
  for (const scanner of scanners) {
    scanner.file?.({ content: text, ext: '.txt' } as Parameters<NonNullable<typeof scanner.file>>[0]);
  }
  return reports.map((report) => spanOf(report, text));
}

/** The AWS rules report the secret's length but the start of its label. */
function spanOf({ range: [start, end], message = {} }: Report, text: string): Span {
  const secret = Object.values(message).find((value) => value.length === end - start);
  const offset = Math.max(0, secret ? text.slice(start, end + 200).indexOf(secret) : 0);
  return { start: start + offset, end: end + offset };
}
