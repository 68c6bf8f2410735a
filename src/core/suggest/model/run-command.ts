import { type ChildProcess, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { attempt } from '../../../common/errors.js';
import { counted } from '../../../common/wording.js';
import { VENDORS } from './vendors.js';

const MAX_OUTPUT = 2_000_000;
/** How long the output of a command that has ended may take to arrive. A program that it left behind can hold it open. */
const DRAIN_MS = 1000;
const EXIT_NOT_FOUND = 127;
export const NOT_FOUND = 'was not found';

export interface Run {
  output: string;
  errors: string;
  /** Such as "exited with 1". Undefined if it ended well. */
  failure: string | undefined;
}

export function commandLineOf(name: string): string {
  return VENDORS.get(name)?.command ?? name;
}

/** The owner's own command runs where they typed it, since it may name a file there. */
export async function runCommand(name: string, prompt: string, seconds: number): Promise<Run> {
  const vendor = VENDORS.get(name);
  if (!vendor) return run(name, process.cwd(), prompt, seconds);

  const [above, empty] = [mkdtempSync(join(tmpdir(), 'savepoint-trail-')), `savepoint-trail-${randomUUID()}`];
  const tidy = () => {
    attempt(() => vendor.forget?.(empty));
    attempt(() => rmSync(above, { recursive: true }));
  };
  process.once('exit', tidy);
  try {
    mkdirSync(join(above, empty));
    for (const [file, content] of Object.entries(vendor.files ?? {})) writeFileSync(join(above, file), content);
    return await run(vendor.command, join(above, empty), prompt, seconds);
  } finally {
    process.off('exit', tidy);
    tidy();
  }
}

function run(command: string, cwd: string, prompt: string, seconds: number): Promise<Run> {
  // In a process group of its own, whatever the shell starts can be ended with it.
  const child = spawn(command, {
    cwd,
    env: { ...process.env, PWD: cwd },
    shell: true,
    detached: process.platform !== 'win32',
  });
  const result: Run = { output: '', errors: '', failure: undefined };
  const kill = () => killGroup(child);
  process.prependOnceListener('exit', kill);

  return new Promise((resolve) => {
    const finish = () => {
      clearTimeout(timer);
      process.off('exit', kill);
      for (const stream of child.stdio) stream?.destroy();
      resolve(result);
    };
    const giveUp = (failure: string) => {
      result.failure ??= failure;
      kill();
      finish();
    };
    let timer = setTimeout(giveUp, seconds * 1000, `gave no answer in ${counted(seconds, 'second')}`);
    for (const [stream, key] of [
      [child.stdout, 'output'],
      [child.stderr, 'errors'],
    ] as const) {
      stream.setEncoding('utf8').on('data', (text: string) => {
        result[key] += text;
        if (result[key].length > MAX_OUTPUT) giveUp('wrote far more than an answer needs');
      });
    }
    child.on('error', ({ message }) => giveUp(`could not be started (${message})`));
    child.on('exit', (code, signal) => {
      if (code !== 0)
        result.failure ??=
          code === EXIT_NOT_FOUND ? NOT_FOUND : signal ? `was ended by ${signal}` : `exited with ${code}`;
      clearTimeout(timer);
      timer = setTimeout(finish, DRAIN_MS).unref();
    });
    child.on('close', finish);
    // A command that fails may never read its input, and its exit says more than the broken pipe does.
    child.stdin.on('error', () => {}).end(prompt);
  });
}

function killGroup({ pid }: ChildProcess): void {
  if (pid === undefined) return;
  if (process.platform === 'win32') spawn('taskkill', ['/pid', String(pid), '/t', '/f']);
  else attempt(() => process.kill(-pid, 'SIGKILL'));
}
