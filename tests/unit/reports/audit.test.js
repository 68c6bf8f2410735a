import { describe, expect, test } from 'vitest';
import { auditTrail } from '../../../src/reports/audit/audit.js';
import { trailRules } from '../../../src/reports/audit/rules.js';
import { checkpoint, inChat, states, trailOf } from '../../support/trail.js';

/** A savepoint has a context line unless it says otherwise, and an excerpt when it gives one's `parts`. */
function audit(list, archive = {}) {
  const trail = trailOf(list.map((fields) => ({ context: 'Because.', ...fields })));
  const withExcerpt = trail.savepoints.filter(({ parts }) => parts);
  const excerpts = new Map(withExcerpt.map(({ id, parts }) => [id, { messages: [{ parts }] }]));
  return auditTrail({ findings: [], context: 'excerpt', excerpts, ...archive }, trail);
}

const rulesFor = (list) => audit(list).findings.map(({ rule }) => rule);
const inProjects = (...names) => names.map((project) => ({ project }));
const headlines = (...texts) => texts.map((headline) => ({ headline }));
const excerpt = { context: null, parts: [{ text: 'We talked it over.' }] };
const everyFacet = {
  'Accepted timeline': 'the ford was crossed',
  Location: 'north bank',
  Present: 'the carter',
  Time: 'dusk',
  Lantern: 'held by the carter',
  Resources: 'unknown',
  Knowledge: 'the carter saw the toll paid',
  Permissions: 'may camp',
  'Counted toll incidents': 'T-1, T-2',
  'Open choice': 'where to sleep',
};
const story = (lines) => [checkpoint('ford-01', { ...everyFacet, ...lines })];

const CASES = {
  'no-context': { fires: [[excerpt]], quiet: [[{}], story({})] },
  'no-context-or-excerpt': {
    fires: [[{ context: null }], [{ context: null, parts: [{ savepoint: 's1' }] }]],
    quiet: [[{}]],
  },
  'revision-without-target': {
    fires: [[{ function: 'revision' }]],
    quiet: [[{ function: 'revision', ...states('revises', null) }], [{ function: 'revision', abandoned: true }]],
  },
  'open-drift': { fires: [[{ function: 'drift' }]], quiet: [[{ function: 'drift' }, states('answers', 's1')]] },
  'near-duplicate': {
    fires: [
      headlines('Back up the photos every night.', 'Back up the photos each night'),
      headlines('Keep the photos on the server.', 'Zebra.', 'We keep the photos on the server.'),
    ],
    quiet: [
      headlines('Chapter 3 is drafted and sent off.', 'Chapter 4 is drafted and sent off.'),
      [{ headline: 'Use one grid.' }, { headline: 'Use one grid.', ...states('revises', 's1') }],
      [{ headline: 'Use one grid.' }, { headline: 'Use one grid.', project: 'studio' }],
    ],
  },
  'similar-projects': {
    fires: [inProjects('home-lab', 'homelab'), inProjects('homelab', 'homleab'), inProjects('garden', 'gardens')],
    quiet: [
      inProjects('C++', 'C#'),
      inProjects('client-a', 'client-b'),
      inProjects('tax-2025', 'tax-2026'),
      inProjects('unfiled', null),
    ],
  },
  'count-mismatch': {
    fires: [
      story({ 'Toll count': '3' }),
      story({ 'Toll count': 'two', 'Counted toll incidents': 'T-1, t-1 (retold)' }),
    ],
    quiet: [
      story({ 'Toll count': '2, from those identities.' }),
      story({ 'Toll count': '2', 'Counted toll incidents': 'T-1 (paid, late) and T-2. No others.' }),
      story({ 'Toll count': '2', 'Counted toll incidents': '渡し場、関所' }),
      story({ 'Toll count': '2', 'Counted toll incidents': 'unknown-rider, ferry' }),
      story({ 'Count of tolls': '2', 'Counted rescue incidents': 'R-1', 'Rescue count': '1' }),
    ],
  },
  'count-without-identities': {
    fires: [story({ 'Rescue count': '2' }), story({ 'Counted toll incidents': '2' })],
    quiet: [story({ 'Rescue count': '0' }), story({ 'Rescue count': 'unknown' })],
  },
  'absent-facets': { fires: [story({ Time: '' })], quiet: [story({})] },
};

describe.each(Object.keys(trailRules))('%s', (rule) => {
  test('fires', () => {
    for (const list of CASES[rule].fires) expect(rulesFor(list)).toEqual([rule]);
  });

  test('stays quiet', () => {
    for (const list of CASES[rule].quiet) expect(rulesFor(list)).toEqual([]);
  });
});

test("a finding has its savepoint's place and a fix, and follows the archive's errors", () => {
  const conflict = { rule: 'conflict', severity: 'error' };
  const { findings } = audit([{ function: 'drift' }], { findings: [conflict] });
  const { fix } = trailRules['open-drift'];
  expect(findings).toEqual([conflict, expect.objectContaining({ id: 's1', path: 'notes.md', line: 1, fix })]);
});

test('a facet is stated, stated as unknown, or absent', () => {
  const lines = { 'Accepted timeline': 'as told', Location: 'Unknown.', Unknown: 'the time; how much fuel is left' };
  const [{ facets }] = audit([checkpoint('ford-01', lines)]).checkpoints;
  const named = (state) => facets.filter((facet) => facet.state === state).map(({ name }) => name);
  expect(named('stated')).toEqual(['accepted timeline']);
  expect(named('unknown')).toEqual(['location', 'time', 'resources']);
  expect(named('absent')).toHaveLength(6);
});

test('a project counts what is self-contained and what relies on an excerpt, and names the rest', () => {
  const [completeness] = audit([{}, {}, excerpt, { context: null }]).projects;
  expect(completeness).toMatchObject({ selfContained: 2, relyOnExcerpt: 1, cannotBeReconstructed: [{ id: 's4' }] });
});

describe('a check that could not run', () => {
  const reasons = ({ notRun }) => notRun.map(({ reason }) => reason);

  test('is not counted as zero', () => {
    const result = audit([{ context: null, ...inChat('a', 1) }], { context: 'none' });
    expect(result.projects[0].relyOnExcerpt).toBeNull();
    expect(reasons(result)).toEqual(['excerpts are turned off']);
  });

  test('says why', () => {
    expect(reasons(audit([{}, ...story({ 'Toll count': 'unknown' }), { timestamp: null }]))).toEqual([
      'there is no message time to compare it with',
      'there is no date to order by',
      'the count is not a number',
    ]);
  });

  test('is not listed when every check ran', () => {
    expect(reasons(audit([inChat('a', 1)]))).toEqual([]);
  });
});
