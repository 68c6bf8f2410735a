// A file that is cut off before its first tag is never opened, so only its loss shows that it is damaged.
import { join, resolve } from 'node:path';
import { TrailError } from '../../common/errors.js';
import { displayPath } from '../../common/paths.js';
import { counted } from '../../common/wording.js';
import { isShallow } from '../../files/git.js';
import { readJsonRecords } from '../../files/json-records.js';
import { isCalledArchive, kindByName } from '../../files/kinds.js';
import { eachInput } from '../../files/open.js';
import { sourceRules } from '../../files/rules.js';
import type { SourceFile } from '../../files/types.js';
import { STATE_FILE } from '../../store/state.js';
import type { Savepoint } from '../../trail/types.js';
import type { Snapshot } from '../snapshot.js';
import { findSources } from '../sources.js';
import { filesOf, lastSiteOf } from './last-site.js';

/** The warnings that mean a loss, as every error of reading does. */
const DAMAGE = ['bad-line', 'broken-link', 'file-vanished', 'unknown-encoding'];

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

/** For a host, whose log nobody reads while it succeeds. */
export async function checkNothingIsDamaged(snapshot: Snapshot): Promise<void> {
  const { settings, archive, trail } = snapshot;
  const reported = archive.findings
    .filter(({ rule, severity }) => DAMAGE.includes(rule) || (severity === 'error' && rule in sourceRules))
    .map(({ path, message }) => `${path}: ${message}`);
  const giving = new Set(filesOf(snapshot));
  const { files } = await findSources(settings);
  // A folder of documents may hold any JSON, such as an example with comments.
  const silent = files.filter(({ path, isOldCopy }) => !isOldCopy && !giving.has(path) && path.endsWith('.jsonl'));
  for (const file of silent.filter(({ path }) => path !== join(settings.root, STATE_FILE)))
    reported.push(...(await damageIn(file)));
  if (reported.length > 0) {
    throw new TrailError(
      ['Nothing was written, because a source is damaged.', ...[...new Set(reported)].slice(0, 5)].join('\n'),
      'Restore the file, or list it in "exclude" in the configuration.',
    );
  }

  const isUndatedRecord = ({ fileDigest, timestamp, sources }: Savepoint) =>
    fileDigest !== null && !timestamp && !sources.every(({ path }) => path?.endsWith('.jsonl'));
  const needsHistory = settings.records?.includes('git') || trail.savepoints.some(isUndatedRecord);
  if (needsHistory && (await isShallow(settings.root).catch(() => false))) {
    throw new TrailError(
      'Nothing was written, because git knows when records were added, and the history of this shallow clone could not be fetched.',
      'Have the host clone the whole history.',
    );
  }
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
