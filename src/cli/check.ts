import { type Command, Option } from 'commander';
import type { Finding } from '../common/finding.js';
import { load } from '../core/pipeline.js';
import { isProblem } from '../reports/findings.js';
import { examples, type SharedFlags, settingsFrom, withSharedOptions } from './options.js';
import { print } from './terminal.js';

interface Flags extends SharedFlags {
  format: 'text' | 'json';
  strict?: boolean;
}

export function addCheck(program: Command): void {
  const command = program
    .command('check')
    .description('print the audit: what is wrong, what is missing and what was passed over')
    .addOption(new Option('--format <format>', 'how to print it').choices(['text', 'json']).default('text'))
    .option('--strict', 'fail on warnings as well as errors');
  withSharedOptions(command)
    .addHelpText('after', examples('check ~/notes', 'check --strict --format json'))
    .action(check);
}

async function check(paths: string[], flags: Flags): Promise<void> {
  const settings = settingsFrom(paths, flags);
  const { archive, trail } = await load({ ...settings, threads: false }, settings.context ?? 'excerpt');
  const { auditTrail } = await import('../reports/audit/audit.js');
  const { auditAsJson, auditAsText } = await import('./audit-formats.js');
  const audit = auditTrail(archive, trail);
  print(flags.format === 'json' ? auditAsJson(audit) : auditAsText(audit));

  const fails = (finding: Finding) => (flags.strict ? isProblem(finding) : finding.severity === 'error');
  if (audit.findings.some(fails)) process.exitCode = 1;
}
