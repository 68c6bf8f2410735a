import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { folderWith, projectRoot } from './files.js';

export const CLI = join(projectRoot, 'lib/src/cli/main.js');

/** Starts the compiled command. `done` resolves to its status and output. */
export function start(args, { cwd = folderWith(), env, cli = CLI } = {}) {
  const child = spawn(process.execPath, [cli, ...args], { cwd, env: { ...process.env, ...env } });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  return { child, output, done: once(child, 'close').then(([status]) => ({ status, ...output })) };
}

export function run(args, options) {
  return start(args, options).done;
}

/** Runs a command that must succeed. */
export async function succeed(args, options) {
  return successOf(args, await run(args, options));
}

export function successOf(args, result) {
  if (result.status !== 0) throw new Error(`"${args.join(' ')}" exited with ${result.status}:\n${result.stderr}`);
  return result;
}

/** Builds a site from the given files, which are read from content/ unless `args` names a path. */
export async function buildSite(files, args = []) {
  const cwd = folderWith(files);
  return { cwd, dist: join(cwd, 'dist'), ...(await succeed(['build', ...args], { cwd })) };
}

/** Starts `serve` on a free port, and resolves when it answers. */
export async function startServing(args, options) {
  const { child, output, done } = start(['serve', '--port', '0', ...args], options);
  const failed = done.then(({ stderr }) => Promise.reject(new Error(`serve stopped:\n${stderr}`)));
  await Promise.race([once(child.stdout, 'data'), failed]);
  return { url: /http:\S+/.exec(output.stdout)[0], output, stop: () => child.kill() && done };
}
