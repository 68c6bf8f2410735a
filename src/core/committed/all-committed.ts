import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { HEADER } from '../../archive/collected/schema.js';
import { attempt } from '../../common/errors.js';
import { COLLECTED_FILE, committedFilesIn } from '../../config/trail-files.js';
import { readSlice } from '../../files/open.js';
import { entriesOf } from '../../store/entries.js';
import { readState } from '../../store/state.js';

const OPENING = JSON.stringify({ savepointTrail: HEADER.savepointTrail }).slice(1, -1);

/** The usual ones, and those that `collect --into` wrote: here, or beside the usual one on any machine. */
export function allCommittedIn(root: string): string[] {
  const folder = dirname(join(root, COLLECTED_FILE));
  const beside = (attempt(() => readdirSync(folder)) ?? [])
    .filter((name) => name.endsWith('.jsonl'))
    .map((name) => join(folder, name));
  const remembered = entriesOf(readState(root), 'collected').map(({ path }) => path);
  const isCollected = (path: string) => attempt(() => readSlice(path, 0, 100).includes(OPENING));
  return [...new Set([...committedFilesIn(root), ...[...beside, ...remembered].filter(isCollected)])];
}
