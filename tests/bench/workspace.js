import { deepStrictEqual } from 'node:assert';
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { tag } from '../support/archive.js';
import { CLI } from '../support/cli.js';
import { measure } from './measure.js';

/** The benchmark's folder: its archives, its own cache, and the command run against them. */
export class Workspace {
  constructor(folder) {
    this.folder = folder;
    this.env = { XDG_CACHE_HOME: join(folder, 'cache'), XDG_DATA_HOME: join(folder, 'data') };
    mkdirSync(folder, { recursive: true });
    rmSync(this.env.XDG_CACHE_HOME, { recursive: true, force: true });
  }

  /** Generates an input unless a kept folder already has it. */
  async input(name, generate) {
    const path = join(this.folder, name);
    const record = `${path}.expected.json`;
    if (!existsSync(record)) {
      writeFileSync(record, JSON.stringify(await generate(path)));
      // Writing back 750 MB would slow the first runs, and the cache distrusts files that have only just changed.
      if (process.platform !== 'win32') execSync('sync');
      await setTimeout(3000);
    }
    return { path, expected: JSON.parse(readFileSync(record, 'utf8')) };
  }

  run(...args) {
    return this.runOther(CLI, ...args);
  }

  /** Runs the command of any build, such as a release. */
  runOther(command, ...args) {
    return measure(process.execPath, [resolve(command), ...args], { cwd: this.folder, env: this.env });
  }

  async list({ path, expected }, ...flags) {
    const result = await this.run('list', path, '--format', 'json', ...flags);
    checkFound(result.stdout, expected);
    return result;
  }

  async build({ path, expected }) {
    const dist = `${path}.site`;
    rmSync(dist, { recursive: true, force: true });
    const result = await this.run('build', path, '--context', 'excerpt', '--no-cache', '--out', dist);
    checkFound(readFileSync(join(dist, 'savepoints.json'), 'utf8'), expected);
    return { ...result, dist };
  }

  /** A build into the folder of an earlier one, after one new tag. The tag is taken away afterwards. */
  async rebuild({ path, expected }) {
    const [dist, note] = [`${path}.site`, join(path, 'new-note.md')];
    const build = () => this.run('build', path, '--context', 'excerpt', '--out', dist);
    const added = { headline: 'Added before a rebuild.', timestamp: '2030-01-01T00:00:00Z', project: 'bench' };
    await build();
    try {
      writeFileSync(note, tag(added.headline, { timestamp: added.timestamp, project: added.project }));
      const result = await build();
      checkFound(readFileSync(join(dist, 'savepoints.json'), 'utf8'), [...expected, added]);
      return result;
    } finally {
      rmSync(note);
    }
  }
}

/** A time means nothing unless exactly the known savepoints were found. */
function checkFound(json, expected) {
  const keys = (savepoints) =>
    savepoints.map(({ timestamp, headline, project }) => `${timestamp} ${project} ${headline}`).sort();
  deepStrictEqual(keys(JSON.parse(json).savepoints), keys(expected));
}
