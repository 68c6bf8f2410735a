import type { Command } from 'commander';
import { EDITABLE_FIELDS } from '../../archive/types.js';
import { runChange } from '../change.js';
import { examples, fieldAndValue, ID_HELP, type SharedFlags, withSharedOptions } from '../options.js';

export function define(command: Command): void {
  command
    .description("override a savepoint's fields, and leave its id and its source as they are")
    .argument('<id>', ID_HELP)
    .requiredOption(
      '--set <field=value>',
      `${EDITABLE_FIELDS.join(', ')}; an empty value removes the override (repeatable)`,
      fieldAndValue,
    );
  withSharedOptions(command)
    .addHelpText(
      'after',
      examples(
        'edit 012d469b --set headline="Use SQLite." --set timestamp=2026-03-14',
        'edit 012d469b --set headline=',
      ),
    )
    .action((id: string, paths: string[], flags: SharedFlags & { set: Record<string, string> }) =>
      runChange({ action: 'edit', ids: [id], fields: flags.set }, paths, flags),
    );
}
