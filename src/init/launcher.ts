// The command that an assistant runs. It stands in committed files, so it names no path of this machine.
import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { packageRoot } from '../common/paths.js';
import { replaceFile } from '../common/writing.js';

export interface Launcher {
  command: string;
  args: string[];
  /** The file in the home folder that knows where the program is, if the command needs one. */
  file?: string;
}

const FILE = '.config/savepoint-trail/run.cjs';

/** The package is on no registry, so `npx` must never be asked for it. */
export function findLauncher(): Launcher {
  // npm puts its own folders on the PATH only while it runs a command.
  const lasting = (process.env.PATH ?? '').split(delimiter).filter((path) => !path.includes('node_modules'));
  const [first] = lasting.map((path) => join(path, 'savepoint-trail')).filter(existsSync);
  if (first && realpathSync(first) === mainFile()) return { command: 'savepoint-trail', args: [] };
  return { command: 'node', args: ['-e', `require(require('os').homedir()+'/${FILE}')`], file: join(homedir(), FILE) };
}

export function installLauncher({ file }: Launcher): void {
  const [path, url] = [mainFile(), pathToFileURL(mainFile())].map((text) => JSON.stringify(text));
  if (file) replaceFile(file, `process.argv.splice(1, 0, ${path});\nimport(${url});\n`);
}

/** For a shell. On a machine that lacks the program, it does nothing and says nothing. */
export function hookCommand({ command, args }: Launcher, event: string, assistant: string): string {
  const words = [command, ...args.map((arg) => (arg.startsWith('-') ? arg : `"${arg}"`))];
  return `${words.join(' ')} hook ${event} --assistant ${assistant} 2>/dev/null || true`;
}

function mainFile(): string {
  return realpathSync(join(packageRoot, 'lib/src/cli/main.js'));
}
