import type { SourceFile } from './listing.js';
import { readFile } from './read-file.js';
import type { Outcome } from './reading.js';

export async function readFiles(files: SourceFile[], onDone: (count: number) => void): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const file of files) {
    outcomes.push(await readFile(file));
    onDone(outcomes.length);
  }
  return outcomes;
}
