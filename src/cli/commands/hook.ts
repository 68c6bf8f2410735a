import { spawn } from 'node:child_process';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { Argument, type Command, Option } from 'commander';
import { jsonIn, listOf, stringOf } from '../../common/json.js';
import { configFilesIn, readConfig } from '../../config/file.js';
import { findTrailFolder } from '../../config/trail-folder.js';
import { projectFolder } from '../../core/assistant/project-folder.js';
import { ASSISTANTS, type AssistantName } from '../../init/assistants.js';
import { examples, settingsFrom } from '../options.js';
import { logError, print, setQuiet } from '../terminal.js';

const EVENTS = ['start', 'end', 'save'] as const;
const INPUT_MS = 150;
/** A usual repository takes under a second. A very large one gets no brief, rather than a long wait. */
const BRIEF_MS = 4000;
const TOO_SLOW = 'This project has a trail of decisions. Call resume_project for its brief before you begin.';

export function define(command: Command): void {
  command
    .description('what an assistant runs at the start and the end of a chat; init sets it up')
    .addArgument(new Argument('<event>', 'start prints the brief, end starts save in the background').choices(EVENTS))
    .addOption(
      new Option('--assistant <name>', 'the assistant that will read the answer')
        .choices(Object.keys(ASSISTANTS))
        .default('claude'),
    )
    .addHelpText('after', examples('hook start --assistant claude', 'hook save'))
    .action(hook);
}

/** Only `save` may fail, since no assistant waits for it. */
async function hook(event: (typeof EVENTS)[number], { assistant }: { assistant: AssistantName }): Promise<void> {
  setQuiet(true);
  if (event === 'save') {
    process.chdir(projectFolder());
    return isSetUp() ? save() : undefined;
  }
  try {
    process.chdir(projectFolder(await foldersInInput()));
    if (isSetUp()) await run(event, assistant);
  } catch (error) {
    logError(`savepoint-trail: ${(error as Error).message}`);
  }
  process.stdout.write('', () => process.exit(0));
}

/** The hooks that `init` writes drop standard error, so only someone who runs one by hand sees a reason. */
function isSetUp(): boolean {
  const { ownLogs } = readConfig(...configFilesIn(findTrailFolder(process.cwd())));
  if (!ownLogs)
    logError('The hooks do nothing here until you run "savepoint-trail init --assistant NAME" on this machine.');
  return ownLogs !== undefined;
}

async function run(event: 'start' | 'end', assistant: AssistantName): Promise<void> {
  const { answer, lacksEnd } = ASSISTANTS[assistant].hooks;
  const brief = event === 'start' ? await Promise.race([briefFor(answer), setTimeout(BRIEF_MS, null)]) : undefined;
  if (event === 'start' && brief === undefined)
    logError('There is no brief, because this project has no savepoints to show.');
  print(brief === null ? answer(TOO_SLOW) : (brief ?? ''));
  if (event === 'start' && brief !== null && !lacksEnd) return;
  const options = { detached: true, stdio: 'ignore', windowsHide: true } as const;
  spawn(process.execPath, [process.argv[1] ?? '', 'hook', 'save'], options).unref();
}

async function save(): Promise<void> {
  await (await import('../../core/assistant/save-talk.js')).saveTalk(settingsFrom([], {}));
  // This fills the cache, so that the next chat's start is quick.
  await briefFor(String);
}

async function briefFor(answer: (text: string) => string): Promise<string | undefined> {
  return (await import('../../mcp/starting-brief.js')).startingBrief(settingsFrom([], {}), answer);
}

async function foldersInInput(): Promise<(string | null)[]> {
  const input = process.stdin.isTTY ? '' : await Promise.race([text(process.stdin), setTimeout(INPUT_MS, '')]);
  const { cwd, workspace_roots: roots } = jsonIn(input);
  return [cwd, ...listOf(roots)].map(stringOf);
}
