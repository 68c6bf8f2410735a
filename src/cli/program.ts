import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { packageRoot } from '../common/paths.js';
import { examples } from './options.js';

/** In the order of the help. */
const COMMANDS = {
  build: () => import('./commands/build.js'),
  serve: () => import('./commands/serve.js'),
  list: () => import('./commands/list.js'),
  search: () => import('./commands/search.js'),
  show: () => import('./commands/show.js'),
  resume: () => import('./commands/resume.js'),
  check: () => import('./commands/check.js'),
  collect: () => import('./commands/collect.js'),
  init: () => import('./commands/init.js'),
};

/** Loads only the command that the first argument names, or all of them for the help. */
export async function createProgram(firstArgument: string | undefined): Promise<Command> {
  const { version, description } = JSON.parse(readFileSync(join(packageRoot, 'package.json'), 'utf8'));
  const program = new Command('savepoint-trail')
    .description(description)
    .version(version)
    // Otherwise the query in `search -Vim` would be read as the program's own -V.
    .enablePositionalOptions()
    .exitOverride()
    .showHelpAfterError('Add --help to see the options and some examples.')
    .addHelpText(
      'after',
      examples('serve ~/notes ~/.claude/projects', 'build ~/notes --context excerpt', 'list --help'),
    );

  const all = Object.entries(COMMANDS);
  const named = all.filter(([name]) => name === firstArgument);
  for (const [name, load] of named.length > 0 ? named : all) (await load()).define(program.command(name));
  return program;
}
