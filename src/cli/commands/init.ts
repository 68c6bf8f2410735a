import { type Command, Option } from 'commander';
import { CONTEXT_LEVELS, type ContextLevel } from '../../archive/types.js';
import type { Outcome } from '../../init/files.js';
import { type Host, RECIPES } from '../../init/recipes.js';
import { scaffold } from '../../init/scaffold.js';
import { examples } from '../options.js';
import { beQuiet, log, print } from '../terminal.js';

interface Flags {
  deploy: Host;
  context?: ContextLevel;
  quiet?: boolean;
}

export function define(command: Command): void {
  command
    .description('write a configuration and a deploy recipe into this folder')
    .addOption(
      new Option('--deploy <host>', 'where the site will live').choices(Object.keys(RECIPES)).default('github'),
    )
    .addOption(
      new Option('--context <level>', 'how much text around each tag to keep and publish').choices(CONTEXT_LEVELS),
    )
    .option('--quiet', 'print only the files')
    .addHelpText('after', examples('init --deploy github --context excerpt', 'init --deploy netlify'))
    .action(init);
}

async function init({ deploy, context, quiet }: Flags): Promise<void> {
  if (quiet) beQuiet();
  const { outcomes, build, nextStep } = scaffold(process.cwd(), deploy, context);
  print(outcomes.map(describe).join('\n'));
  log(
    'warning: A site deployed from a private repository is usually public. Anyone with its address can read it.',
    'Next:',
    ...(context ? [] : ['- Set "context" in the configuration to "none", "excerpt" or "full".']),
    '- Run "savepoint-trail collect" on your logs, and read what it wrote to content/.',
    `- Commit these files and content/, and push. The host will run: ${build}`,
    `- ${nextStep}`,
  );
}

function describe({ name, action }: Outcome): string {
  return { wrote: `Wrote ${name}`, updated: `Updated ${name}`, kept: `Kept ${name}, which already exists` }[action];
}
