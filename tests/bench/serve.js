import { appendFileSync, readdirSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { claudeLog, tag } from '../support/archive.js';
import { startServing } from '../support/cli.js';
import { medianOf } from './measure.js';

const GIVE_UP_MS = 30_000;

/** From appending a tagged message to one log until the timeline shows it. The log is put back afterwards. */
export async function measureServe(archive, runs, env) {
  const logs = join(archive, 'logs');
  const log = join(
    logs,
    readdirSync(logs, { recursive: true }).find((name) => name.endsWith('.jsonl')),
  );
  const { size } = statSync(log);
  const server = await startServing([archive], { cwd: archive, env });
  let count = 0;
  try {
    return await medianOf(runs, async () => {
      const headline = `Added while serving, number ${++count}.`;
      const timestamp = `2030-01-01T00:00:0${count}Z`;
      await setTimeout(1000);
      const start = performance.now();
      appendFileSync(
        log,
        claudeLog([{ role: 'assistant', text: tag(headline, { timestamp }) }], {
          session: `added-${count}`,
          start: timestamp,
        }),
      );
      while (!(await (await fetch(server.url)).text()).includes(headline)) {
        if (performance.now() - start > GIVE_UP_MS) throw new Error('The added tag never reached the timeline.');
        await setTimeout(20);
      }
      return { seconds: (performance.now() - start) / 1000 };
    });
  } finally {
    await server.stop();
    truncateSync(log, size);
  }
}
