// A file that is cut off before its first tag is never opened, so only its loss shows that it is damaged.
import { resolve } from 'node:path';
import { TrailError } from '../../common/errors.js';
import { displayPath } from '../../common/paths.js';
import { counted } from '../../common/wording.js';
import { readJsonRecords } from '../../files/json-records.js';
import { isCalledArchive, kindByName } from '../../files/kinds.js';
import { eachInput } from '../../files/open.js';
import type { SourceFile } from '../../files/types.js';
import type { Snapshot } from '../snapshot.js';
import { findSources } from '../sources.js';
import { filesOf, lastSiteOf } from './last-site.js';

/** Refuses a site that has lost savepoints because a file that gave them is now damaged and gives none. */
export async function checkNothingWasLost(snapshot: Snapshot): Promise<void> {
  const { settings, archive, trail } = snapshot;
  const last = lastSiteOf(settings.root);
  const total = trail.savepoints.length + archive.tally.withheld;
  if (total > 0 && total >= (last?.total ?? 0)) return;

  const giving = new Set(filesOf(snapshot));
  const isSuspect = (path: string) => !giving.has(path) && (total === 0 || last?.files.includes(path));
  const reported = archive.findings.flatMap(({ id, path, severity, message }) =>
    id === null && path && severity === 'error' && isSuspect(resolve(path)) ? `${path}: ${message}` : [],
  );
  const suspects =
    reported.length > 0
      ? []
      : (await findSources(settings)).files.filter(({ path, isOldCopy }) => !isOldCopy && isSuspect(path));
  for (const file of suspects) reported.push(...(await damageIn(file)));
  if (reported.length === 0) return;

  throw new TrailError(
    [
      `The last site stays, because damaged input would leave ${counted(trail.savepoints.length, 'savepoint')} in it.`,
      ...reported.slice(0, 5),
    ].join('\n'),
    'Export or restore the file again, or leave it out with --exclude.',
  );
}

async function damageIn(file: SourceFile): Promise<string[]> {
  const { path, size, isHistory } = file;
  if (isHistory || !(kindByName(path) === 'json' || isCalledArchive(path))) return [];
  const problems = size === 0 ? ['It is empty.'] : [];
  await eachInput(
    file,
    (_, message) => problems.push(message),
    async (input) => {
      if (input.kind === 'json') await readJsonRecords(input, () => {});
    },
  ).catch(() => problems.push('It could not be read.'));
  return problems.slice(0, 1).map((problem) => `${displayPath(path)}: ${problem}`);
}
