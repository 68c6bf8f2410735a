import { type Command, Option } from 'commander';
import { CONTEXT_LEVELS } from '../../archive/settings.js';
import { UsageError } from '../../common/errors.js';
import { isOwnClone } from '../../config/sample.js';
import { resolveEvenIfEmpty } from '../../config/settings.js';
import { findTrailFolder } from '../../config/trail-folder.js';
import { learn } from '../../core/learn.js';
import { ASSISTANTS, type AssistantName } from '../../init/assistants.js';
import { RECIPES } from '../../init/recipes.js';
import { examples, repeated } from '../options.js';
import { describeIgnored } from '../output/ignored.js';
import { printOutcomes, removeAssistant, setUpAssistant } from '../set-up-assistant.js';
import { type HostFlags, letHostFilesIntoGit, setUpHost } from '../set-up-host.js';
import { log } from '../terminal.js';

interface Flags extends HostFlags {
  assistant?: AssistantName;
  find?: boolean;
  join?: string;
  remove?: boolean;
}

export function define(command: Command): void {
  const choice = (flags: string, meaning: string, names: readonly string[]) =>
    new Option(flags, meaning).choices(names);
  command
    .description("write a configuration and a deploy recipe into the trail's folder, or connect an assistant")
    .addOption(choice('--deploy <host>', 'where the site will live; github by default', Object.keys(RECIPES)))
    .addOption(choice('--context <level>', 'how much text around each tag to keep and publish', CONTEXT_LEVELS))
    .option('--lock', "have the host encrypt the site, with a password from the host's secrets")
    .option('--host-source <folder>', 'have the host build this folder from the repository (repeatable)', repeated)
    .addOption(choice('--assistant <name>', 'let it read and add savepoints in this project', Object.keys(ASSISTANTS)))
    .option('--join <folder>', 'with --assistant: make this repository part of the trail in that folder')
    .option('--remove', 'with --assistant: take out its server, instruction and hooks')
    .option('--find', "look in chat tools' usual places, and ask which to add to the sources")
    .option('--quiet', 'print only the files')
    .addHelpText('after', examples('init --deploy github --context excerpt', 'init --assistant claude', 'init --find'))
    .action(init);
}

async function init(flags: Flags): Promise<void> {
  const { deploy, context, lock, hostSource, assistant, find, join, remove } = flags;
  const trail = findTrailFolder(process.cwd());
  if (!assistant && (join !== undefined || remove))
    throw new UsageError('--join and --remove need an assistant.', 'Add --assistant and its name.');
  if (assistant && remove) return removeAssistant(trail, assistant);
  const builds = Boolean(deploy || context || lock || hostSource || !(assistant || find));
  if (trail !== process.cwd()) log(`The trail's folder is ${trail}.`);
  const host = builds ? await setUpHost(trail, flags) : undefined;
  if (assistant) setUpAssistant(trail, assistant, join);
  if (find) await setUpSources(trail);

  const { ignoreRawFiles } = await import('../../init/ignore.js');
  const { outcome, ignored } = await ignoreRawFiles(trail, isOwnClone(trail) ? undefined : host?.deployment.out);
  printOutcomes([outcome]);
  if (ignored) log(describeIgnored(ignored));
  // The store must know this place and the joined trail before either can change.
  if (assistant) learn(resolveEvenIfEmpty({}, trail), []);
  if (host) letHostFilesIntoGit(trail, host.outcomes);
}

async function setUpSources(trail: string): Promise<void> {
  const { chooseSources } = await import('../choose-sources.js');
  const { addSources } = await import('../../init/find-logs.js');
  const paths = await chooseSources(trail);
  if (paths.length === 0) return log('Nothing was added.');
  printOutcomes([addSources(trail, paths)]);
  log(
    'Next:',
    '- Run "savepoint-trail serve" to see the trail, or "savepoint-trail suggest" if your chats have no tags.',
  );
}
