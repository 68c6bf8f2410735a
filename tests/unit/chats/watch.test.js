import fs, { appendFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { find } from '../../../src/chats/read.js';
import { watchSources } from '../../../src/chats/watch.js';
import { folderWith, writeFiles } from '../../support/files.js';
import { headlinesOf, optionsFor, settle, tag } from '../../support/sources.js';

// chokidar holds the real function, so it is the real module that is changed.
const realWatch = fs.watch;
function setWatch(watch) {
  fs.watch = watch;
  syncBuiltinESMExports();
}

async function watching({ onTestFinished, expect }, folder, path = folder) {
  await settle(folder);
  const deliveries = [];
  const { initial, close } = await watchSources(
    optionsFor(path),
    () => find(optionsFor(path)),
    (sources) => deliveries.push(sources),
  );
  onTestFinished(close);
  // Past the reading that follows the start of watching, only a watcher can see a change.
  await new Promise((resolve) => setTimeout(resolve, 300));
  const latest = async () => deliveries.at(-1)?.then(headlinesOf, ({ message }) => message);
  const until = (expected) => expect.poll(latest, { timeout: 60_000 }).toEqual(expected);
  return { initial, deliveries, close, until };
}

describe.each([
  ['with watchers', null],
  ['when the system has no watchers left', 'ENOSPC'],
])('%s', (_, code) => {
  beforeAll(() => {
    if (!code) return;
    setWatch(() => {
      throw Object.assign(new Error(code), { code });
    });
    return () => setWatch(realWatch);
  });

  test.concurrent('an appended tag is delivered', async (context) => {
    const folder = folderWith({ 'a.md': tag('One.'), 'deep/b.md': 'Quiet.\n', 'deep/c.md': 'Quiet.\n' });
    const { initial, until } = await watching(context, folder);
    expect(headlinesOf(initial)).toEqual(['One.']);
    appendFileSync(join(folder, 'deep/b.md'), tag('Two.'));
    await until(['One.', 'Two.']);
  });

  test.concurrent('new, replaced and deleted folders are followed', async (context) => {
    const folder = folderWith();
    const { until } = await watching(context, folder);
    writeFiles(folder, { 'new/deep/a.md': tag('One.') });
    await until(['One.']);
    rmSync(join(folder, 'new'), { recursive: true });
    writeFiles(folder, { 'new/deep/a.md': tag('Two.') });
    await until(['Two.']);
    writeFiles(folder, { 'new/deep/a.md': tag('Three.') });
    await until(['Three.']);
    rmSync(join(folder, 'new'), { recursive: true });
    await until([]);
  });

  test.concurrent('a given file is followed through saves that replace it, and a link through its target', async (context) => {
    const folder = folderWith({ 'real/a.md': '' });
    symlinkSync('real/a.md', join(folder, 'link.md'));
    const { until } = await watching(context, folder, join(folder, 'link.md'));
    for (const headline of ['One.', 'Two.']) {
      writeFiles(folder, { 'a.tmp': tag(headline) });
      renameSync(join(folder, 'a.tmp'), join(folder, 'real/a.md'));
      await until([headline]);
    }
  });

  test.concurrent('a source that is deleted is an error until it comes back', async (context) => {
    const folder = folderWith({ 'notes/a.md': '' });
    const { until } = await watching(context, folder, join(folder, 'notes'));
    rmSync(join(folder, 'notes'), { recursive: true });
    await until(expect.stringContaining('There is no file or folder at'));
    writeFiles(folder, { 'notes/a.md': tag('Back.') });
    await until(['Back.']);
  });

  test.concurrent('a burst is one delivery, and nothing comes after closing', async (context) => {
    const folder = folderWith();
    const { deliveries, until, close } = await watching(context, folder);
    const names = Array.from({ length: 50 }, (_, index) => `${index + 10}.md`);
    writeFiles(folder, Object.fromEntries(names.map((name) => [name, tag(name)])));
    await until(names);
    close();
    writeFiles(folder, { 'late.md': tag() });
    await new Promise((resolve) => setTimeout(resolve, 600));
    expect(deliveries).toHaveLength(1);
  });
});
