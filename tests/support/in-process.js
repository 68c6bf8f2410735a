// Starting the bundled command costs ten times what a short one does. Those in cli.js are for a test that builds or
// serves, sets the environment, or runs several commands at once.
import { CommanderError } from 'commander';
import { vi } from 'vitest';
import { createProgram } from '../../src/cli/program.js';
import { TrailError } from '../../src/common/errors.js';
import { successOf } from './cli.js';
import { folderWith, projectRoot } from './files.js';

/** Runs a command in the test's own process, and resolves to its status and output. */
export async function run(args, { cwd = folderWith() } = {}) {
  const output = { stdout: '', stderr: '' };
  const spies = Object.keys(output).map((name) =>
    vi.spyOn(process[name], 'write').mockImplementation((text) => {
      // Whether progress shows depends on the machine's speed.
      if (!text.startsWith('Reading: ')) output[name] += text;
    }),
  );
  process.chdir(cwd);
  try {
    await (await createProgram(args[0])).parseAsync(args, { from: 'user' });
    return { status: process.exitCode ?? 0, ...output };
  } catch (error) {
    if (error instanceof CommanderError) return { status: error.exitCode === 0 ? 0 : 2, ...output };
    if (!(error instanceof TrailError)) throw error;
    return { ...output, status: error.exitCode, stderr: `${output.stderr}${error.message}\n` };
  } finally {
    for (const spy of spies) spy.mockRestore();
    process.chdir(projectRoot);
    process.exitCode = undefined;
  }
}

export async function succeed(args, options) {
  return successOf(args, await run(args, options));
}
