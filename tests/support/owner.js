// Plays the owner of a trail: their commands, their edits and their git.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { settingsFrom } from '../../src/cli/options.js';
import { checkFitToPublish } from '../../src/core/publishing/guard.js';
import { readSnapshot } from '../../src/core/snapshot.js';
import { folderWith, projectRoot, writeFiles } from './files.js';
import { run, succeed } from './in-process.js';
import { everythingIn } from './pipeline.js';

export const CONFIG = 'savepoint-trail.config.json';
export const LOCAL = 'savepoint-trail.local.json';
export const COLLECTED = 'content/collected.jsonl';
export const ADDED = '.savepoints/added.md';

const GIT = ['-c', 'user.name=Owner', '-c', 'user.email=owner@example.org', '-c', 'init.defaultBranch=main'];

/** A folder that reads `notes` and `logs`, as the guides' does. */
export function trailWith(files, config = {}) {
  const settings = { sources: ['notes', 'logs'], context: 'excerpt', ...config };
  return ownerOf(
    join(folderWith(inFolder('trail', { 'notes/.keep': '', 'logs/.keep': '', [CONFIG]: settings, ...files })), 'trail'),
  );
}

export function inFolder(folder, files) {
  return Object.fromEntries(Object.entries(files).map(([name, content]) => [`${folder}/${name}`, content]));
}

export function ownerOf(cwd) {
  const read = (name) => readFileSync(join(cwd, name), 'utf8');
  const git = (...words) => execFileSync('git', [...GIT, ...words], { cwd, encoding: 'utf8', stdio: 'pipe' });

  /** What a build would be handed, without the time that its pages take. */
  async function site({ from = '.', paths = [], ...flags } = {}) {
    process.chdir(resolve(cwd, from));
    try {
      const settings = settingsFrom(paths, { cache: false, ...flags });
      const snapshot = await readSnapshot({ ...settings, onProgress: undefined }, settings.context ?? 'none');
      await checkFitToPublish(snapshot, false);
      const headlines = snapshot.trail.savepoints.map(({ headline }) => headline);
      return { ...snapshot, headlines, text: everythingIn(snapshot) };
    } finally {
      process.chdir(projectRoot);
    }
  }

  return {
    cwd,
    read,
    git,
    site,
    write: (files) => writeFiles(cwd, files),
    remove: (name) => rmSync(join(cwd, name), { recursive: true }),
    replace: (name, from, to) => writeFiles(cwd, { [name]: read(name).replace(from, to) }),
    configure: (keys) => writeFiles(cwd, { [CONFIG]: { ...JSON.parse(read(CONFIG)), ...keys } }),
    run: (...args) => run(args, { cwd }),
    do: (...args) => succeed(args, { cwd }),
    idOf: async (words) => (await site()).trail.savepoints.find(({ headline }) => headline.includes(words)).id,
    /** The committed files that hold savepoints. */
    committed: () =>
      [COLLECTED, ADDED, '.savepoints/kept.jsonl', '.savepoints/state.jsonl']
        .flatMap((name) => (existsSync(join(cwd, name)) ? read(name) : []))
        .join('\n'),
    commit() {
      git('add', '-A');
      git('commit', '--allow-empty', '-m', 'Save');
    },
    /** Another machine, which has what was committed and no store. */
    clone() {
      const folder = join(folderWith(), 'clone');
      git('clone', '.', folder);
      return ownerOf(folder);
    },
  };
}
