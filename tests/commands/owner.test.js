// Plays an owner who does ordinary things in any order, and holds the product to its two promises about privacy.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readCollected } from '../../src/archive/collected/read.js';
import { resolveSettings } from '../../src/config/settings.js';
import { previewFrom } from '../../src/core/snapshot.js';
import { readSources } from '../../src/core/sources.js';
import { claudeLog, tag } from '../support/archive.js';
import { ADDED, COLLECTED, LOCAL, trailWith } from '../support/owner.js';
import { everythingIn } from '../support/pipeline.js';

const PROJECTS = ['garden', 'novel', 'taxes'];
const PLACES = [
  {},
  { from: 'notes', paths: ['.'] },
  { from: '..', paths: ['trail'] },
  { from: 'logs' },
  { paths: ['content', ADDED] },
];

/** Each savepoint has one word in its headline and another in its talk, which no other text holds. */
class Owner {
  trail = trailWith({ [ADDED]: '', 'content/.keep': '', [LOCAL]: {} });
  savepoints = [];
  excluded = new Set();
  masked = new Set();
  /** False from a change to the configuration, made by hand, until a command has written the committed files. */
  isSettled = true;

  pick(number, test = () => true) {
    const fitting = this.savepoints.filter(test);
    return fitting[number % fitting.length];
  }

  isWithheld({ isHidden, project }) {
    return isHidden || this.excluded.has(project);
  }

  withheldWords() {
    const withheld = this.savepoints.filter((savepoint) => this.isWithheld(savepoint));
    return [...withheld.flatMap(({ word, talk }) => [word, talk]), ...this.masked];
  }

  async create(kind, number) {
    const serial = this.savepoints.length + 10;
    const project = PROJECTS[number % PROJECTS.length];
    const savepoint = { kind, project, word: `Decision${serial}x`, talk: `Talk${serial}x`, name: `name${serial}x` };
    const fields = { timestamp: `2026-03-${serial}T09:00:00Z`, id: savepoint.name };
    const headline = `${savepoint.word} is settled.`;
    this.savepoints.push(savepoint);
    if (kind === 'added') {
      const set = Object.entries({ ...fields, context: savepoint.talk }).flatMap(([key, value]) => [
        '--set',
        `${key}=${value}`,
      ]);
      await this.trail.do('add', headline, '--project', project, ...set);
    } else if (kind === 'note') {
      savepoint.file = `notes/${serial}.md`;
      // With no name in its tag, it can be hidden only by the id that a correction changes.
      this.trail.write({
        [savepoint.file]: `${savepoint.talk}\n\n${tag(headline, { ...fields, id: null, project })}\n`,
      });
      const { stdout } = await this.trail.do('list', savepoint.file, '--format', 'json');
      savepoint.name = JSON.parse(stdout).savepoints.find((one) => one.timestamp === fields.timestamp)?.id;
    } else {
      savepoint.file = `logs/${serial}.jsonl`;
      // A chat that was held in a private folder is as good as hidden from the start.
      savepoint.isHidden = number % 2 === 0;
      const part = savepoint.isHidden ? 'private' : 'part';
      const where = { session: `s${serial}`, cwd: `/srv/${project}/${part}`, start: fields.timestamp };
      this.trail.write({ [savepoint.file]: claudeLog([savepoint.talk, tag(headline, fields)], where) });
    }
    savepoint.isCollected = kind === 'added';
  }

  async collect() {
    await this.trail.do('collect');
    expect(readCollected(`${this.trail.cwd}/${COLLECTED}`).isMergedBack).toBe(false);
    for (const one of this.savepoints) one.isCollected ||= !one.isDeleted && !this.excluded.has(one.project);
    this.isSettled = true;
  }

  configure() {
    const excluded = [...this.excluded];
    this.trail.configure({ projects: { exclude: excluded } });
    this.trail.write({ [LOCAL]: { mask: [...this.masked], confirmed: [...this.masked] } });
    this.isSettled = false;
  }
}

const toggle = (set, value) => set.delete(value) || set.add(value);
const canBeNamed = ({ name, isDeleted, isCollected }) => name && (isCollected || !isDeleted);

const STEPS = {
  note: (owner, number) => owner.create('note', number),
  chat: (owner, number) => owner.create('log', number),
  add: (owner, number) => owner.create('added', number),
  collect: (owner) => owner.collect(),
  async 'hide or keep'(owner, number) {
    const savepoint = owner.pick(number, canBeNamed);
    if (!savepoint) return;
    const { stdout } = await owner.trail.do(savepoint.isHidden ? 'keep' : 'hide', savepoint.name);
    Object.assign(savepoint, { name: stdout.trim(), isHidden: !savepoint.isHidden });
  },
  async correct(owner, number) {
    const savepoint = owner.pick(number, ({ kind, isHidden }) => kind === 'note' && isHidden);
    if (!savepoint) return;
    owner.trail.replace(savepoint.file, ...(number % 2 ? ['settled', 'quite settled'] : ['T09:', 'T10:']));
    savepoint.isCorrected = true;
  },
  exclude(owner, number) {
    toggle(owner.excluded, PROJECTS[number % PROJECTS.length]);
    owner.configure();
  },
  mask(owner, number) {
    const savepoint = owner.pick(number);
    if (savepoint) toggle(owner.masked, number % 2 ? savepoint.word : savepoint.talk);
    owner.configure();
  },
  'delete a log'(owner, number) {
    const savepoint = owner.pick(number, ({ kind, isDeleted }) => kind === 'log' && !isDeleted);
    if (!savepoint) return;
    owner.trail.remove(savepoint.file);
    savepoint.isDeleted = true;
  },
  async merge(owner, number) {
    const { git, commit } = owner.trail;
    await owner.collect();
    commit();
    for (const branch of ['side', 'main']) {
      git('switch', ...(branch === 'side' ? ['-C', 'side'] : ['main']));
      await owner.create('added', number);
      commit();
    }
    git('merge', 'side');
  },
};

async function check(owner, place) {
  const { text } = await owner.trail.site({ ...place, context: 'full' });
  const committed = owner.isSettled ? owner.trail.committed() : '';
  expect(owner.withheldWords().filter((word) => text.includes(word) || committed.includes(word))).toEqual([]);
}

/** Asks, with every rule lifted and nothing written, what the trail's files and its store hold. */
async function checkAllCanBeGotBack(owner) {
  const given = resolveSettings({ sources: ['content', ADDED], cache: false }, owner.trail.cwd);
  const settings = { ...given, mask: [] };
  const text = everythingIn(await previewFrom(await readSources(settings, 'changing'), settings, 'full', 'owner'));
  // A collected note that was corrected since is replaced by its correction, which the note holds.
  const collected = owner.savepoints.filter(({ isCollected, isCorrected }) => isCollected && !isCorrected);
  expect(collected.flatMap(({ word, talk }) => [word, talk]).filter((word) => !text.includes(word))).toEqual([]);
}

/** Lifts every rule, and looks for all that was ever collected in what a host would get. */
async function checkNothingWasLost(owner) {
  owner.excluded.clear();
  owner.masked.clear();
  owner.configure();
  for (const { name } of owner.savepoints.filter((one) => one.isHidden && canBeNamed(one)))
    await owner.trail.do('keep', name);
  await owner.trail.do('collect');
  const words = owner.savepoints.filter(({ isCollected }) => isCollected).flatMap(({ word, talk }) => [word, talk]);
  expect(words.filter((word) => !owner.trail.committed().includes(word))).toEqual([]);
}

test('no withheld word is in a site or a committed file, and whatever was collected can be got back', async () => {
  const step = fc.tuple(
    fc.constantFrom(...Object.keys(STEPS), 'collect', 'hide or keep'),
    fc.nat(29),
    fc.constantFrom(...PLACES),
  );
  const play = async (steps) => {
    const owner = new Owner();
    owner.trail.git('init');
    for (const [index, kind] of ['note', 'log', 'added'].entries()) await owner.create(kind, index);
    for (const [name, number, place] of steps) {
      await STEPS[name](owner, number);
      await check(owner, place);
      await checkAllCanBeGotBack(owner);
    }
    await checkNothingWasLost(owner);
  };
  await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 14 }), play), {
    seed: Number(process.env.TEST_SEED ?? 8),
    numRuns: Number(process.env.TEST_RUNS ?? 12),
  });
});
