import { rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { claudeLog, tag } from '../support/archive.js';
import { succeed } from '../support/cli.js';
import { folderWith, readTree, writeFiles } from '../support/files.js';

const BIRDS = ['kestrel', 'heron', 'plover', 'linnet', 'dunlin'];
const ACTIONS = ['edit', 'hide', 'delete', 'reword', 'supersede'];

function sourceOf(bird, words = `Watch the ${bird} today.`) {
  const talk = [`Talk of ${bird}nest.`, tag(words, { id: `n${BIRDS.indexOf(bird)}`, project: 'birds' })];
  return BIRDS.indexOf(bird) % 2 === 0
    ? { [`content/${bird}.md`]: talk.join('\n\n') }
    : { [`content/${bird}.jsonl`]: claudeLog(talk, { session: bird }) };
}

/** Each changes a folder, and gives any text that it withdraws. */
const CHANGES = {
  async edit(bird, cwd) {
    await succeed(['edit', `n${BIRDS.indexOf(bird)}`, '--set', 'headline=Look at something else.'], { cwd });
    return `the ${bird} today`;
  },
  async hide(bird, cwd) {
    await succeed(['hide', `n${BIRDS.indexOf(bird)}`], { cwd });
    return bird;
  },
  delete(bird, cwd) {
    rmSync(join(cwd, Object.keys(sourceOf(bird))[0]));
    return bird;
  },
  supersede(bird, cwd) {
    const later = { supersedes: `n${BIRDS.indexOf(bird)}`, project: 'birds', timestamp: '2026-04-01T09:00:00Z' };
    writeFiles(cwd, { 'content/later.md': tag('Stay indoors.', later) });
    return null;
  },
  reword(bird, cwd) {
    writeFiles(cwd, sourceOf(bird, 'Count them at dawn.'));
    return `the ${bird} today`;
  },
};

test('after any edits, hides and deletions, a rebuild has the bytes of a cold build and no withdrawn text', async () => {
  const inAnyOrder = (items) => fc.shuffledSubarray(items, { minLength: ACTIONS.length, maxLength: ACTIONS.length });
  const property = fc.asyncProperty(inAnyOrder(ACTIONS), inAnyOrder(BIRDS), async (actions, birds) => {
    const cwd = folderWith(Object.assign({}, ...BIRDS.map((bird) => sourceOf(bird))));
    const build = async (out, ...flags) => {
      await succeed(['build', '--context', 'excerpt', '--out', out, ...flags], { cwd });
      return readTree(join(cwd, out));
    };

    let site = await build('dist');
    for (const [step, action] of actions.entries()) {
      const withdrawn = await CHANGES[action](birds[step], cwd);
      const before = JSON.stringify(site);
      site = await build('dist');
      expect(JSON.stringify(site)).not.toBe(before);
      if (withdrawn)
        expect([before, JSON.stringify(site)].map((text) => text.includes(withdrawn))).toEqual([true, false]);
    }
    expect(site).toEqual(await build('cold', '--no-cache'));
  });
  await fc.assert(property, { seed: 22, numRuns: 2, endOnFailure: true });
});

test('a change to how savepoints are linked or shown reaches pages whose sources have not changed', async () => {
  const cwd = folderWith({ 'content/a.md': tag('Watch the heron.', { function: 'sighting' }) });
  const savepointPage = async () => {
    await succeed(['build'], { cwd });
    return Object.entries(readTree(join(cwd, 'dist'))).find(([path]) => path.startsWith('savepoints/'))[1];
  };
  expect(await savepointPage()).not.toMatch(/class="mark milestone|Marsh/);
  writeFiles(cwd, { 'savepoint-trail.config.json': { families: { sighting: 'milestone' } } });
  expect(await savepointPage()).toContain('class="mark milestone');
  writeFiles(cwd, { 'savepoint-trail.config.json': { families: { sighting: 'milestone' }, title: 'Marsh' } });
  expect(await savepointPage()).toContain('Marsh');
});
