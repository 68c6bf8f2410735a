import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { packageRoot } from '../common/paths.js';
import { addBuild } from './build.js';
import { addCheck } from './check.js';
import { addCollect } from './collect.js';
import { addInit } from './init.js';
import { addList } from './list.js';
import { examples } from './options.js';
import { addResume } from './resume.js';
import { addSearch } from './search.js';
import { addServe } from './serve.js';
import { addShow } from './show.js';

export function createProgram(): Command {
  const { version, description } = JSON.parse(readFileSync(join(packageRoot, 'package.json'), 'utf8'));
  const program = new Command('savepoint-trail')
    .description(description)
    .version(version)
    .exitOverride()
    .showHelpAfterError('Add --help to see the options and some examples.')
    .addHelpText(
      'after',
      examples('serve ~/notes ~/.claude/projects', 'build ~/notes --context excerpt', 'list --help'),
    );

  addBuild(program);
  addServe(program);
  addList(program);
  addSearch(program);
  addShow(program);
  addResume(program);
  addCheck(program);
  addCollect(program);
  addInit(program);

  return program;
}
