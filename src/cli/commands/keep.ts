import type { Command } from 'commander';
import { runOnIds } from '../change.js';
import { examples, ID_HELP, type SharedFlags, withSharedOptions } from '../options.js';

export function define(command: Command): void {
  withSharedOptions(
    command
      .description('publish a savepoint that is hidden, held as an example, or suggested')
      .argument('<id>', ID_HELP),
  )
    .addHelpText('after', examples('keep 012d469b ~/notes', 'keep 012d469b 7c41e0aa'))
    .action((id: string, paths: string[], flags: SharedFlags) => runOnIds('keep', [id, ...paths], flags));
}
