import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Global set-up: one folder for all that a run writes, which keeps tests out of the user's own cache and stores too. */
export default function setup() {
  const scratch = mkdtempSync(join(tmpdir(), 'trail-tests-'));
  process.env.TEST_SCRATCH = scratch;
  process.env.XDG_CACHE_HOME = join(scratch, 'cache');
  process.env.XDG_DATA_HOME = join(scratch, 'data');
  return () => rmSync(scratch, { recursive: true, force: true });
}
