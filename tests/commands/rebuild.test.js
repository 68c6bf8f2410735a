import { rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { claudeLog, tag } from '../support/archive.js';
import { succeed } from '../support/cli.js';
import { folderWith, readTree, writeFiles } from '../support/files.js';

const BIRDS = ['kestrel', 'heron', 'plover', 'linnet', 'dunlin'];
const ACTIONS = ['edit', 'hide', 'delete', 'reword'];

function sourceOf(bird, words = `Watch the ${bird} today.`) {
  const talk = [`Talk of ${bird}nest.`, tag(words, { id: `n${BIRDS.indexOf(bird)}`, project: 'birds' })];
  return BIRDS.indexOf(bird) % 2 === 0
    ? { [`content/${bird}.md`]: talk.join('\n\n') }
    : { [`content/${bird}.jsonl`]: claudeLog(talk, { session: bird }) };
}

/** Each changes a folder, and gives the text that it withdraws. */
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
      expect(JSON.stringify(site)).toContain(withdrawn);
      site = await build('dist');
      expect(JSON.stringify(site)).not.toContain(withdrawn);
    }
    expect(site).toEqual(await build('cold', '--no-cache'));
  });
  await fc.assert(property, { seed: 22, numRuns: 2, endOnFailure: true });
});
