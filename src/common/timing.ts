import { debuglog } from 'node:util';

const debug = debuglog('savepoint-trail');

/** With NODE_DEBUG=savepoint-trail, prints how long a stage took. The benchmark reads these lines. */
export async function timed<Result>(stage: string, task: () => Result | Promise<Result>): Promise<Result> {
  const start = performance.now();
  const result = await task();
  debug('%s: %d ms', stage, Math.round(performance.now() - start));
  return result;
}
