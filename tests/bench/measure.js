import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';

const SAMPLE_MS = 50;

/**
 * Runs a command, and gives its wall time, its output, and the stages that it reported.
 * Peak memory is that of the command and its children together, and is known only where /proc is.
 */
export async function measure(command, args, { cwd, env } = {}) {
  const start = performance.now();
  const child = spawn(command, args, { cwd, env: { ...process.env, NODE_DEBUG: 'savepoint-trail', ...env } });
  const [stdout, stderr] = [child.stdout, child.stderr].map((stream) => stream.setEncoding('utf8').toArray());
  let megabytes = 0;
  const sampler = setInterval(() => {
    megabytes = Math.max(megabytes, residentMegabytes(child.pid));
  }, SAMPLE_MS);
  const [status] = await once(child, 'close');
  const seconds = (performance.now() - start) / 1000;
  clearInterval(sampler);

  const log = (await stderr).join('');
  if (status !== 0) throw new Error(`${command} ${args.join(' ')} exited with ${status}:\n${log}`);
  const stages = [...log.matchAll(/^SAVEPOINT-TRAIL \d+: (.+): (\d+) ms$/gm)].map(([, name, ms]) => `${name} ${ms} ms`);
  return { seconds, megabytes, stages, stdout: (await stdout).join('') };
}

/** The run with the median time, carrying the highest peak of all the runs. */
export async function medianOf(runs, once) {
  const results = [];
  for (let run = 0; run < runs; run++) results.push(await once());
  const megabytes = Math.max(...results.map((result) => result.megabytes ?? 0));
  return { ...results.sort((a, b) => a.seconds - b.seconds)[Math.floor(runs / 2)], megabytes };
}

/** Times swing widely, so each run follows one of its baseline. This gives the pair with the median ratio. */
export async function medianPairOf(runs, { name, run }, once) {
  const pairs = [];
  for (let count = 0; count < runs; count++) {
    const baseline = { name, ...(await run()) };
    pairs.push({ ...(await once()), baseline });
  }
  const ratio = ({ seconds, baseline }) => seconds / baseline.seconds;
  const megabytes = Math.max(...pairs.map((pair) => pair.megabytes));
  return { ...pairs.sort((a, b) => ratio(a) - ratio(b))[Math.floor(runs / 2)], megabytes };
}

function residentMegabytes(pid) {
  try {
    const kilobytes = Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]);
    const children = readdirSync(`/proc/${pid}/task`).flatMap((task) =>
      readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').split(' ').filter(Boolean),
    );
    return children.reduce((sum, child) => sum + residentMegabytes(child), (kilobytes * 1024) / 1e6);
  } catch {
    // The process has just ended, or this system has no /proc.
    return 0;
  }
}
