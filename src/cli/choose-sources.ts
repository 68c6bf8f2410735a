import { createInterface } from 'node:readline';
import { isInside, portablePath } from '../common/paths.js';
import { counted } from '../common/wording.js';
import { sourcesListedIn } from '../config/file.js';
import { resolveSettings } from '../config/settings.js';
import { readSnapshot } from '../core/snapshot.js';
import { formatBytes } from '../core/summary.js';
import { findLogPlaces, type LogPlace } from '../init/find-logs.js';
import { log, print } from './terminal.js';

/** Lists the logs on this machine, and gives the paths that the owner says yes to. */
export async function chooseSources(folder: string): Promise<string[]> {
  const places = findLogPlaces(folder);
  const listed = sourcesListedIn(folder);
  const isListed = ({ path }: LogPlace) => listed.some((source) => isInside(path, source));

  for (const place of places) {
    const remark = isListed(place) ? ', already a source' : '';
    print(`${place.tool}: ${portablePath(place.path, folder)} (${await countsIn(place.path)}${remark})`);
  }
  if (places.length === 0) log('No known tool has chats in its usual place. List your notes or exports in "sources".');
  return confirmed(
    places.filter((place) => !isListed(place)).map(({ path }) => path),
    folder,
  );
}

async function countsIn(path: string): Promise<string> {
  const settings = resolveSettings({ sources: [path], cache: false });
  const { archive } = await readSnapshot({ ...settings, paths: [path], threads: false }, 'none');
  const { filesRead, bytesRead } = archive.tally;
  return `${counted(filesRead, 'file')}, ${formatBytes(bytesRead)}, ${counted(archive.savepoints.length, 'savepoint')}`;
}

/** Anything but a yes is a no, and so is the end of the input. */
async function confirmed(paths: string[], folder: string): Promise<string[]> {
  const input = createInterface({ input: process.stdin });
  const answers = input[Symbol.asyncIterator]();
  const chosen: string[] = [];
  for (const path of paths) {
    process.stderr.write(`Add ${portablePath(path, folder)} to the sources? [y/N] `);
    const { value = '' } = await answers.next();
    if (!process.stdin.isTTY) process.stderr.write('\n');
    if (/^y(?:es)?$/i.test(value.trim())) chosen.push(path);
  }
  input.close();
  return chosen;
}
