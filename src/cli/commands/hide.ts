import type { Command } from 'commander';
import { runOnIds } from '../change.js';
import { examples, ID_HELP, type SharedFlags, withSharedOptions } from '../options.js';

export function define(command: Command): void {
  withSharedOptions(
    command.description('withhold a savepoint or a suggestion, with the talk around it').argument('<id>', ID_HELP),
  )
    .addHelpText('after', examples('hide 012d469b ~/notes', 'hide 012d469b 7c41e0aa'))
    .action((id: string, paths: string[], flags: SharedFlags) => runOnIds('hide', [id, ...paths], flags));
}
