// What an assistant is shown when nobody has said: its own repository, and of everything else only its own project.

import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { ProjectAssigner } from '../../archive/projects.js';
import { looseName } from '../../common/nearest.js';
import { isInside } from '../../common/paths.js';
import { renamesOf } from '../../config/former-folders.js';
import { resolveEvenIfEmpty, type Settings } from '../../config/settings.js';
import { committedFilesIn } from '../../config/trail-files.js';
import { savedTalkIn } from '../../store/location.js';
import type { Savepoint } from '../../trail/types.js';
import type { Detail } from '../archive-settings.js';
import { folderProjects } from '../folder-project.js';
import { readSnapshot, type Snapshot } from '../snapshot.js';
import { ofNamesakes } from './namesakes.js';

/** Also reads the trail that this repository has joined, where its decisions may have been replaced. */
export function withJoinedTrail(settings: Settings): Settings {
  const { joins } = settings;
  const trail = joins && resolveEvenIfEmpty({}, joins);
  if (!trail) return settings;
  const both = <Item>(list: (one: Settings) => Item[] | undefined) => [
    ...new Set([settings, trail].flatMap((one) => list(one) ?? [])),
  ];
  const ownLogs = {
    paths: both(({ ownLogs }) => ownLogs?.paths),
    dedicated: both(({ ownLogs }) => ownLogs?.dedicated),
    folders: both(({ ownLogs }) => ownLogs?.folders),
  };
  const [paths, links, keep] = [both(({ paths }) => paths), both(({ links }) => links), both(({ keep }) => keep)];
  return { ...settings, paths, links, keep, ownLogs };
}

/** @param read Is called only if the whole holds more than may be shown. */
export async function ownPartOf(whole: Snapshot, read: (narrowed: Settings) => Promise<Snapshot>): Promise<Snapshot> {
  const { settings } = whole;
  const { savepoints } = whole.trail;
  const names = [process.cwd(), settings.root].flatMap((folder) =>
    Object.values(folderProjects(folder)).flatMap((name) => name ?? []),
  );
  names.push(...Object.entries(renamesOf(settings.root)).flat());
  const isHere = liesIn(settings.root);
  if (savepoints.every(isHere)) return whole;
  const [isNamedSo, foreign] = [isOfProject(names, settings), await ofNamesakes(whole, names)];
  const own = new Set(
    savepoints.flatMap((one) => (isHere(one) || (isNamedSo(one) && !foreign.has(one.id)) ? one.id : [])),
  );
  if (own.size === savepoints.length) return whole;

  // A set visits what is added to it, so this follows each chain of revisions to its end.
  const shown = new Set(own);
  for (const id of settings.joins ? shown : []) {
    for (const { type, from, basis } of whole.trail.byId.get(id)?.backlinks ?? [])
      if (type === 'revises' && from && (basis === 'stated' || !foreign.has(from))) shown.add(from);
  }
  return read({ ...settings, served: { ids: [...shown], withoutTalk: [...shown].filter((id) => !own.has(id)) } });
}

function isOfProject(names: string[], settings: Settings): (savepoint: Savepoint) => boolean {
  const assigner = new ProjectAssigner(settings);
  const keyOf = (name: string) => looseName(assigner.rename(name));
  const projects = new Set(names.map(keyOf));
  return ({ project }) => project !== null && projects.has(keyOf(project));
}

function liesIn(root: string): (savepoint: Savepoint) => boolean {
  // Every log lies below the home folder, and the store may hold the chats of any source.
  const [places, saved] = [root === homedir() ? committedFilesIn(root) : [root], savedTalkIn(root)];
  const isHere = (path: string) => path !== saved && places.some((place) => isInside(path, place));
  return ({ sources }) => sources.some(({ path }) => path && isHere(resolve(path)));
}

/** For a command that answers a question. In a repository that has joined a trail, a decision may have been replaced there. */
export async function readAsJoined(settings: Settings, detail: Detail): Promise<Snapshot> {
  const read = (one: Settings) => readSnapshot(one, detail);
  return settings.joins ? ownPartOf(await read(withJoinedTrail(settings)), read) : read(settings);
}
