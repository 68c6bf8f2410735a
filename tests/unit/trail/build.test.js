import { describe, expect, test } from 'vitest';
import { projectSlug } from '../../../src/trail/slug.js';
import { isOpenDrift, successorOf } from '../../../src/trail/status.js';
import { checkpoint, inChat, projectOf, states, trailOf } from '../../support/trail.js';

const statuses = (list) => trailOf(list).savepoints.map(({ status }) => status);

describe('families', () => {
  test.each([
    ['declaration', 'declaration'],
    ['Decision', 'declaration'],
    ['design_decision', 'declaration'],
    ['PIVOT', 'revision'],
    ['correction', 'revision'],
    ['drift_correction', 'revision'],
    ['drift-detected', 'drift'],
    ['DriftDetected', 'drift'],
    ['initial_release', 'milestone'],
    ['observation', 'other'],
    ['relationship', 'other'],
    ['constructor', 'other'],
    [null, 'other'],
  ])('%s is of the family %s', (value, family) => {
    expect(trailOf([{ function: value }]).savepoints[0].family).toBe(family);
  });

  test("the author's mapping wins, whatever the case and separator", () => {
    const options = { families: { second_thoughts: 'revision', pivot: 'milestone' } };
    const { savepoints } = trailOf([{ function: 'Second-Thoughts' }, { function: 'pivot' }], options);
    expect(savepoints.map(({ family }) => family)).toEqual(['revision', 'milestone']);
  });
});

describe('status', () => {
  test('a stated revision supersedes, and is seen from both ends', () => {
    const [first, second] = trailOf([{}, states('revises', 's1')]).savepoints;
    const link = { type: 'revises', basis: 'stated', reason: 'stated in the configuration' };
    expect(first.status).toBe('superseded');
    expect(second.links).toEqual([{ to: 's1', ...link }]);
    expect(successorOf(first)).toEqual({ from: 's2', ...link });
  });

  test.each(['builds-on', 'drifts-from', 'answers'])('a link of type %s leaves its target standing', (type) => {
    expect(statuses([{}, states(type, 's1')])).toEqual(['standing', 'standing']);
  });

  test('an unpublished successor supersedes without being named', () => {
    const [savepoint] = trailOf([{ replacedByUnpublished: true }]).savepoints;
    expect(savepoint.status).toBe('superseded');
    expect(successorOf(savepoint).from).toBeNull();
  });

  test('abandoned outranks superseded, and revises nothing', () => {
    expect(statuses([{ abandoned: true }, states('revises', 's1')])).toEqual(['abandoned', 'standing']);
    expect(statuses([{}, { abandoned: true, ...states('revises', 's1') }])).toEqual(['standing', 'abandoned']);
  });

  test('a drift is open until it is answered or replaced', () => {
    const isOpen = (later) => isOpenDrift(trailOf([{ function: 'drift' }, later]).savepoints[0]);
    expect([{}, states('answers', 's1'), states('revises', 's1')].map(isOpen)).toEqual([true, false, false]);
  });
});

describe('projects', () => {
  test('are in order of label, with Unfiled last', () => {
    const { projects } = trailOf([null, 'zoo', 'Bakery', '__proto__'].map((project) => ({ project })));
    expect([...projects.values()].map(({ label }) => label)).toEqual(['__proto__', 'Bakery', 'zoo', 'Unfiled']);
  });

  test('a plain name is its own slug, in any case', () => {
    expect(['billing-api-2', 'HomeLab'].map(projectSlug)).toEqual(['billing-api-2', 'homelab']);
    expect(projectSlug('Café Menu')).toBe(projectSlug('café menu'));
    expect(projectSlug('Café Menu')).toMatch(/^cafe-menu_[0-9a-f]{10}$/);
  });

  test('other names get safe slugs that collide with nothing', () => {
    const names = [
      '../x',
      'x',
      'C++',
      'C#',
      'c',
      '日本語',
      '中文',
      '.',
      'a'.repeat(300),
      'a'.repeat(301),
      'unfiled',
      null,
    ];
    const slugs = [...names, projectSlug(null), projectSlug('C++')].map(projectSlug);
    expect(new Set(slugs).size).toBe(slugs.length);
    for (const slug of slugs) expect(slug).toMatch(/^[a-z0-9_-]{1,60}$/);
  });
});

describe('the order of events among equal timestamps', () => {
  const orderOf = (list) =>
    projectOf(list.map((fields) => ({ timestamp: '2026-01-01', ...fields }))).history.map(({ id }) => id);

  test('follows the conversation', () => {
    expect(orderOf([inChat('c', 9), { function: 'revision', ...inChat('c', 2) }])).toEqual(['s2', 's1']);
  });

  test('otherwise puts a decision before its revision', () => {
    expect(orderOf([{ function: 'revision' }, { function: 'drift' }, {}])).toEqual(['s3', 's2', 's1']);
  });

  test('puts the target of a stated link first', () => {
    expect(orderOf([states('revises', 's2'), states('revises', 's3'), {}])).toEqual(['s3', 's2', 's1']);
  });

  test('reads the numbers in the names of checkpoints', () => {
    expect(orderOf([checkpoint('scene-10', {}), checkpoint('scene-9', {})])).toEqual(['s2', 's1']);
  });
});
