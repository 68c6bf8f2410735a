import { addTo } from '../common/group.js';
import { isUnique } from '../formats/shared/messages.js';
import type { SourceLog } from '../formats/types.js';

/**
 * The logs that hold no tag, but may continue one that does or be continued by it.
 * @param files Each with the shared ids of its logs that hold no tag.
 * @param readLogs Gives the logs of a file that have any of the given ids.
 */
export async function findRelatives<File extends { sharedIds: string[] }>(
  tagged: SourceLog[],
  files: File[],
  readLogs: (file: File, sharedIds: string[]) => Promise<SourceLog[]>,
): Promise<SourceLog[]> {
  const filesById = new Map<string, File[]>();
  for (const file of files) for (const id of file.sharedIds) addTo(filesById, id, file);

  const wanted = new Set<string>();
  const found = new Map<File, SourceLog[]>();
  for (let newcomers = tagged; newcomers.length > 0 && filesById.size > 0; ) {
    const sharedIds = newcomers.flatMap(idsIn).filter((id) => filesById.has(id) && !wanted.has(id));
    for (const id of sharedIds) wanted.add(id);
    newcomers = [];
    for (const file of new Set(sharedIds.flatMap((id) => filesById.get(id) ?? []))) {
      const known = new Set(found.get(file)?.flatMap((log) => log.sharedIds));
      const own = file.sharedIds.filter((id) => wanted.has(id));
      if (own.every((id) => known.has(id))) continue;
      const logs = await readLogs(file, own);
      found.set(file, logs);
      newcomers = newcomers.concat(logs);
    }
  }
  return files.flatMap((file) => found.get(file) ?? []);
}

function idsIn({ sharedIds, continues = [], messages }: SourceLog): string[] {
  return [...sharedIds, ...continues, ...messages.map(({ id }) => id).filter(isUnique)];
}
