import { addTo } from '../common/group.js';
import { isUnique } from './entry.js';
import { readFile } from './read-file.js';
import type { ReadFile } from './reading.js';
import type { Transcript } from './transcript.js';

/** The transcripts that hold no tag, but may continue one that does or be continued by it. */
export async function findRelatives(tagged: Transcript[], read: ReadFile[]): Promise<Transcript[]> {
  const logsByKey = new Map<string, ReadFile[]>();
  for (const log of read) for (const key of new Set(log.outcome.lineage)) addTo(logsByKey, key, log);

  const wanted = new Set<string>();
  const isWanted = ({ lineage }: Transcript) => lineage.some((key) => wanted.has(key));
  for (let newcomers = tagged; newcomers.length > 0; ) {
    const newKeys = new Map<ReadFile, string[]>();
    for (const key of newcomers.flatMap(keysOf)) {
      const logs = logsByKey.get(key);
      if (!logs || wanted.has(key)) continue;
      wanted.add(key);
      for (const log of logs) addTo(newKeys, log, key);
    }
    for (const [log, keys] of newKeys) await ensureRead(log, keys);
    newcomers = relativesIn([...newKeys.keys()]).filter(isWanted);
  }
  return relativesIn(read).filter(isWanted);
}

function keysOf({ lineage, needs = [], entries }: Transcript): string[] {
  return [...lineage, ...needs, ...entries.map(({ id }) => id).filter(isUnique)];
}

function relativesIn(logs: ReadFile[]): Transcript[] {
  return logs.flatMap(({ outcome }) => outcome.relatives?.transcripts ?? []);
}

/** What is read here joins its file's outcome, so that it is cached too. */
async function ensureRead({ file, outcome }: ReadFile, keys: string[]): Promise<void> {
  const known = new Set(outcome.relatives?.keys);
  if (keys.every((key) => known.has(key))) return;
  const wanted = new Set([...known, ...keys]);
  const { transcripts = [] } = await readFile(file, wanted);
  outcome.relatives = { keys: [...wanted], transcripts };
}
