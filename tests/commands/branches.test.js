// The configuration is committed, so every git command that changes the work tree can bring back an older one.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { tag } from '../support/archive.js';
import { ADDED, CONFIG, LOCAL, ownerOf, trailWith } from '../support/owner.js';

const on = (day) => ({ timestamp: `2026-03-${day}T09:30:00Z` });
const NOTE = `${tag('Sue Bob.', { project: 'court' })}\n\n# Later\n\n${tag('Open.', { project: 'shed', ...on(16) })}`;

const hide = (owner, id) => owner.do('hide', id);
const edit = (owner, id) => owner.do('edit', id, '--set', 'headline=Sue him.');
const configuring = (keys) => (owner) => owner.configure(keys);

async function committedTrail(files = { 'content/a.md': NOTE }, config = { sources: ['content'] }) {
  const owner = trailWith(files, config);
  owner.git('init');
  owner.commit();
  return { owner, id: await owner.idOf('Bob') };
}

/** Withholds something on the branch `draft`, and goes back to `main`. */
async function afterDraft(withhold, trail) {
  const { owner, id } = trail ?? (await committedTrail());
  owner.git('switch', '-c', 'draft');
  await withhold(owner, id);
  owner.commit();
  owner.git('switch', 'main');
  return { owner, id };
}

async function expectWithheld(owner, options) {
  const { text, headlines } = await owner.site(options);
  expect(text).not.toContain('Bob');
  expect(headlines).toContain('Open.');
}

describe('what one branch withholds', () => {
  test.each([
    ['a hide', hide],
    ['an edit', edit],
    ['a mask', configuring({ mask: ['Bob'] })],
    ['an excluded project', configuring({ projects: { exclude: ['court'] } })],
    ['another name of an excluded project', configuring({ projects: { exclude: ['law'], aliases: { court: 'law' } } })],
    ['a confirmed rule', configuring({ mask: ['Bob'], projects: { exclude: ['sheds'] }, confirmed: ['sheds'] })],
    ['a list of the projects to publish', configuring({ projects: { include: ['shed'] } })],
    [
      'a rule that files it under an excluded project',
      (owner, id) => owner.configure({ projects: { exclude: ['secret'], assign: [{ project: 'secret', id }] } }),
    ],
  ])('stays withheld on another: %s', async (_, withhold) => {
    const { owner } = await afterDraft(withhold);
    await expectWithheld(owner);
    expect((await owner.site()).settings.inheritedFrom).toEqual(['branch "draft"']);
  });

  test.each([
    ['that branch is renamed', (owner) => owner.git('branch', '-m', 'draft', 'second')],
    ['no branch is checked out', (owner) => owner.git('switch', '--detach')],
    [
      'a branch of that branch is used and deleted',
      async (owner) => {
        owner.git('switch', '-c', 'try', 'draft');
        await owner.do('list');
        owner.git('switch', 'main');
        owner.git('branch', '-D', 'try');
      },
    ],
  ])('stays withheld when %s', async (_, move) => {
    const { owner } = await afterDraft(hide);
    await move(owner);
    await expectWithheld(owner);
  });

  test('stays withheld although it was kept before the branches parted', async () => {
    const trail = await committedTrail();
    await trail.owner.do('keep', trail.id);
    trail.owner.commit();
    await expectWithheld((await afterDraft(hide, trail)).owner);
  });

  test('stays withheld from a trail in another folder', async () => {
    const { owner } = await afterDraft(hide);
    await expectWithheld(owner, { from: '..', paths: ['trail'] });
  });

  test.each([
    ['it is kept', ({ owner, id }) => owner.do('keep', id)],
    ['that branch is deleted', ({ owner }) => owner.git('branch', '-D', 'draft')],
    [
      'that branch takes the rule out',
      ({ owner }) => {
        owner.git('switch', 'draft');
        owner.configure({ hide: [] });
        owner.commit();
        owner.git('switch', 'main');
      },
    ],
    ...['--ff', '--squash'].map((how) => [
      `the rule is merged with ${how} and then taken out`,
      ({ owner }) => {
        owner.git('merge', how, 'draft');
        owner.commit();
        owner.configure({ hide: [] });
      },
    ]),
  ])('is published once %s', async (_, lift) => {
    const trail = await afterDraft(hide);
    await lift(trail);
    expect((await trail.owner.site()).headlines).toContain('Sue Bob.');
  });

  test("does not widen this branch's list of projects, or overrule its edit", async () => {
    const { owner, id } = await afterDraft((owner, id) =>
      owner.configure({ projects: { include: ['shed'] }, edits: { [id]: { headline: 'Theirs.' } } }),
    );
    owner.configure({ projects: { include: ['court'] }, edits: { [id]: { headline: 'Ours.' } } });
    expect((await owner.site()).headlines).toEqual(['Ours.']);
  });

  test('changes no file of another when that is only read', async () => {
    const trail = await committedTrail({ 'docs/a.md': NOTE }, { sources: [], hostSources: ['docs'] });
    await trail.owner.do('init', '--deploy', 'github');
    await trail.owner.do('list');
    trail.owner.commit();
    const { owner } = await afterDraft(hide, trail);
    await owner.do('list');
    expect(owner.git('status', '--porcelain')).toBe('');
  });
});

test('a hide that is stashed holds until the stash is dropped', async () => {
  const { owner, id } = await committedTrail();
  await hide(owner, id);
  owner.git('stash');
  owner.write({ 'content/.keep': '' });
  owner.git('stash', '--include-untracked');
  await expectWithheld(owner);
  owner.git('stash', 'clear');
  expect((await owner.site()).headlines).toContain('Sue Bob.');
});

test('so does a first hide, whose configuration git does not track yet', async () => {
  const { owner } = await committedTrail();
  owner.git('rm', CONFIG);
  owner.commit();
  await hide(owner, await owner.idOf('Bob'));
  owner.git('stash', '--include-untracked');
  await expectWithheld(owner);
});

describe('in a worktree', () => {
  async function withWorktree() {
    const outside = trailWith({ 'notes/a.md': NOTE });
    const { owner, id } = await committedTrail({}, { sources: [join(outside.cwd, 'notes')] });
    owner.git('worktree', 'add', '../feature');
    return { owner, id, worktree: ownerOf(join(owner.cwd, '../feature')) };
  }

  test.each([hide, edit])('a choice about a note outside the repository holds in both, uncommitted', async (choose) => {
    const { owner, id, worktree } = await withWorktree();
    await choose(worktree, id);
    expect(worktree.read(CONFIG)).toContain(id);
    for (const each of [worktree, owner]) await expectWithheld(each);
  });

  test("the main work tree's secret rules hold, also for what is added", async () => {
    const { owner, worktree } = await withWorktree();
    owner.write({ [LOCAL]: { mask: ['Bob'] } });
    await owner.do('collect');
    await worktree.do('add', 'Call Bob.', '--into', ADDED);
    await expectWithheld(worktree);
    expect(worktree.read(ADDED)).toContain('Call [masked].');
  });

  test('what was committed holds while the configuration is damaged', async () => {
    const { owner, id, worktree } = await withWorktree();
    await hide(worktree, id);
    worktree.commit();
    worktree.write({ [CONFIG]: '<<<<<<< HEAD' });
    await expectWithheld(owner);
  });

  test('a hide of the main work tree holds while that has no branch', async () => {
    const { owner, id, worktree } = await withWorktree();
    owner.git('switch', '--detach');
    await hide(owner, id);
    await expectWithheld(worktree);
  });
});

test.each([ADDED, 'content/a.md'])(
  'a hide does not pass to what another branch has written in that place of %s',
  async (note) => {
    const after = (headline, day) => ({ [note]: `${tag('First.', on(11))}\n\n# Next\n\n${tag(headline, on(day))}\n` });
    const owner = trailWith({ 'content/.keep': '', [note]: tag('First.', on(11)) }, { sources: ['content'] });
    owner.git('init', '--initial-branch=first');
    owner.commit();
    owner.git('branch', 'other');
    owner.write(after('Fire the accountant.', 12));
    await owner.do('hide', await owner.idOf('Fire'));
    owner.commit();
    owner.git('switch', 'other');
    owner.write(after('Send invoices by post.', 13));
    expect((await owner.site()).headlines).toEqual(['First.', 'Send invoices by post.']);
  },
);
