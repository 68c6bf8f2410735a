import { isUnique } from './entry.js';
import type { SourceFile } from './listing.js';
import { readFile } from './read-file.js';
import type { Outcome } from './reading.js';
import type { Transcript } from './transcript.js';

export interface ReadFile {
  file: SourceFile;
  outcome: Outcome;
}

/**
 * The transcripts that hold no tag, but may continue one that does or be continued by it. What had to be read
 * for this is added to its file's outcome, so that it is cached too.
 */
export async function findRelatives(
  tagged: Transcript[],
  read: ReadFile[],
): Promise<{ relatives: Transcript[]; wasRead: boolean }> {
  const logs = read.filter(({ outcome }) => outcome.lineage);
  const wanted = new Set<string>();
  const relatives = new Set<Transcript>();
  let wasRead = false;

  for (let newcomers = logs.length > 0 ? tagged : []; newcomers.length > 0; ) {
    for (const transcript of newcomers) addKeys(transcript, wanted);
    newcomers = [];
    for (const log of logs) {
      const keys = log.outcome.lineage?.filter((key) => wanted.has(key)) ?? [];
      if (keys.length === 0) continue;
      wasRead = (await ensureRead(log, keys)) || wasRead;
      for (const transcript of log.outcome.relatives?.transcripts ?? []) {
        if (relatives.has(transcript) || !transcript.lineage.some((key) => wanted.has(key))) continue;
        relatives.add(transcript);
        newcomers.push(transcript);
      }
    }
  }
  const current = logs.flatMap(({ outcome }) => outcome.relatives?.transcripts ?? []);
  return { relatives: current.filter((transcript) => relatives.has(transcript)), wasRead };
}

function addKeys({ lineage, needs = [], offers = [], entries }: Transcript, wanted: Set<string>): void {
  for (const key of [...lineage, ...needs, ...offers]) wanted.add(key);
  for (const { id } of entries) if (isUnique(id)) wanted.add(id);
}

async function ensureRead({ file, outcome }: ReadFile, keys: string[]): Promise<boolean> {
  const known = new Set(outcome.relatives?.keys);
  if (keys.every((key) => known.has(key))) return false;
  const { transcripts = [] } = await readFile(file, new Set([...known, ...keys]));
  outcome.relatives = { keys: [...new Set([...known, ...keys])], transcripts };
  return true;
}
