import { checksumOf } from '../common/checksum.js';
import type { SearchIndex } from '../search/index-files.js';
import { SEARCH_FOLDER } from '../search/index-format.js';
import { type PagefindPage, pagefindFiles } from '../search/pagefind/files.js';
import type { BuildRecord, LastBuild } from './last-build.js';

type Files = Map<string, Uint8Array>;

interface PreparedIndex {
  /** What Pagefind is to index, as it is made. */
  records: AsyncIterable<PagefindPage>;
  /** The files that go beside Pagefind's. */
  own: Promise<SearchIndex>;
}

export interface BuiltIndex extends Pick<BuildRecord, 'pagefind' | 'notes'> {
  /** By path in the site. */
  files: Files;
}

/** Pagefind cannot update an index, so the last build's is either kept whole or made again. */
export async function searchIndexOf({ records, own }: PreparedIndex, last?: LastBuild): Promise<BuiltIndex> {
  const kept = last && lastIndexOf(last);
  const checksums: string[] = [];

  /** Gives none if all are as they were, and otherwise all of them, from the moment that one differs. */
  async function* recordsIfChanged() {
    const held: PagefindPage[] = [];
    let isSame = true;
    for await (const record of records) {
      const checksum = checksumOf(record.url + record.content);
      isSame &&= checksum === kept?.records[checksums.length];
      checksums.push(checksum);
      held.push(record);
      if (!isSame) yield* held.splice(0);
    }
    if (checksums.length !== kept?.records.length) yield* held;
  }

  const made = inSite(await pagefindFiles(recordsIfChanged()));
  const ofPagefind = kept && made.size === 0 && checksums.length > 0 ? kept.files : made;
  const { files, notes } = await own;
  return {
    files: new Map([...ofPagefind, ...inSite(files)]),
    pagefind: { records: checksums, files: new Map([...ofPagefind].map(([file, bytes]) => [file, checksumOf(bytes)])) },
    notes,
  };
}

/** Nothing if one of its files has been edited or deleted. */
function lastIndexOf(last: LastBuild): { records: string[]; files: Files } | undefined {
  if (!last.record) return undefined;
  const files: Files = new Map();
  for (const [file, checksum] of last.record.pagefind.files) {
    const bytes = last.read(file, checksum);
    if (!bytes) return undefined;
    files.set(file, bytes);
  }
  return { records: last.record.pagefind.records, files };
}

function inSite(files: Files): Files {
  return new Map([...files].map(([name, bytes]) => [`${SEARCH_FOLDER}/${name}`, bytes]));
}
