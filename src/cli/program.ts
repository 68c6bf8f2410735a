import { Command } from 'commander';
import { readPackage } from '../common/paths.js';
import { examples } from './options.js';
import { setQuiet } from './terminal.js';

/** In the order of the help. */
const COMMANDS = {
  'See and publish:': {
    serve: () => import('./commands/serve.js'),
    build: () => import('./commands/build.js'),
    collect: () => import('./commands/collect.js'),
  },
  'Find and resume:': {
    list: () => import('./commands/list.js'),
    search: () => import('./commands/search.js'),
    show: () => import('./commands/show.js'),
    resume: () => import('./commands/resume.js'),
  },
  'Put savepoints in:': {
    add: () => import('./commands/add.js'),
    suggest: () => import('./commands/suggest.js'),
  },
  'Review and put right:': {
    check: () => import('./commands/check.js'),
    hide: () => import('./commands/hide.js'),
    keep: () => import('./commands/keep.js'),
    edit: () => import('./commands/edit.js'),
    link: () => import('./commands/link.js'),
  },
  'Set up a host or an assistant:': {
    init: () => import('./commands/init.js'),
    mcp: () => import('./commands/mcp.js'),
    hook: () => import('./commands/hook.js'),
  },
};

/** Loads only the command that the first argument names, or all of them for the help. */
export async function createProgram(firstArgument: string | undefined): Promise<Command> {
  const { version, description } = readPackage();
  const program = new Command('savepoint-trail')
    .description(description)
    .version(version)
    // Otherwise the query in `search -Vim` would be read as the program's own -V.
    .enablePositionalOptions()
    .exitOverride()
    .hook('preAction', (_, command) => setQuiet(command.opts().quiet === true))
    .showHelpAfterError('Add --help to see the options and some examples.')
    .addHelpText(
      'after',
      examples('serve ~/notes ~/.claude/projects', 'build ~/notes --context excerpt', 'list --help'),
    );

  const all = Object.entries(COMMANDS).flatMap(([group, commands]) =>
    Object.entries(commands).map(([name, load]) => ({ group, name, load })),
  );
  const named = all.filter(({ name }) => name === firstArgument);
  for (const { group, name, load } of named.length > 0 ? named : all) {
    (await load()).define(program.command(name).helpGroup(group));
  }
  return program.commandsGroup('Help:').helpCommand('help [command]', "print a command's options and examples");
}
