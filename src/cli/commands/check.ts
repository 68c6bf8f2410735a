import type { Command } from 'commander';
import type { Finding } from '../../common/finding.js';
import { readSnapshot } from '../../core/snapshot.js';
import { isProblem } from '../../reports/findings.js';
import { examples, formatOption, type SharedFlags, settingsFrom, withSharedOptions } from '../options.js';
import { auditAsJson, auditAsText } from '../output/audit.js';
import { print } from '../terminal.js';

interface Flags extends SharedFlags {
  format: 'text' | 'json';
  strict?: boolean;
}

export function define(command: Command): void {
  command
    .description('print the audit: what is wrong, what is missing and what was passed over')
    .addOption(formatOption())
    .option('--strict', 'fail on warnings as well as errors');
  withSharedOptions(command)
    .addHelpText('after', examples('check ~/notes', 'check --strict --format json'))
    .action(check);
}

async function check(paths: string[], flags: Flags): Promise<void> {
  const settings = settingsFrom(paths, flags);
  const snapshot = await readSnapshot({ ...settings, threads: false }, settings.context ?? 'excerpt');
  const audit = await snapshot.audit();
  print(flags.format === 'json' ? auditAsJson(audit) : auditAsText(audit));

  const fails = (finding: Finding) => (flags.strict ? isProblem(finding) : finding.severity === 'error');
  if (audit.findings.some(fails)) process.exitCode = 1;
}
