import { addTo } from '../common/group.js';
import { isUnique } from '../formats/shared/messages.js';
import type { SourceLog } from '../formats/types.js';

/**
 * The logs that hold no tag, but may continue one that does or be continued by it.
 * @param files Each with the hints of its logs that hold no tag.
 * @param readLogs Gives the logs of a file that have one of some hints.
 */
export async function findRelatives<File extends { hints: string[] }>(
  tagged: SourceLog[],
  files: File[],
  readLogs: (file: File, hints: string[]) => Promise<SourceLog[]>,
): Promise<SourceLog[]> {
  const filesByHint = new Map<string, File[]>();
  for (const file of files) for (const hint of file.hints) addTo(filesByHint, hint, file);

  const wanted = new Set<string>();
  const found = new Map<File, SourceLog[]>();
  for (let newcomers = tagged; newcomers.length > 0 && filesByHint.size > 0; ) {
    const hints = newcomers.flatMap(idsIn).filter((id) => filesByHint.has(id) && !wanted.has(id));
    for (const hint of hints) wanted.add(hint);
    newcomers = [];
    for (const hinted of new Set(hints.flatMap((hint) => filesByHint.get(hint) ?? []))) {
      const known = new Set(found.get(hinted)?.flatMap((log) => log.hints));
      const own = hinted.hints.filter((hint) => wanted.has(hint));
      if (own.every((hint) => known.has(hint))) continue;
      const logs = await readLogs(hinted, own);
      found.set(hinted, logs);
      newcomers = newcomers.concat(logs);
    }
  }
  return files.flatMap((file) => found.get(file) ?? []);
}

function idsIn({ hints, continues = [], messages }: SourceLog): string[] {
  return [...hints, ...continues, ...messages.map(({ id }) => id).filter(isUnique)];
}
