import { describe, expect, test } from 'vitest';
import { searchAnswer } from '../../../src/mcp/answers.js';
import { resumeBrief } from '../../../src/reports/brief/brief.js';
import { noteOn } from '../../../src/site/trail/chart/standing.js';
import { projectOf, states, trailOf } from '../../support/trail.js';
import { plotOf } from '../site/trail/charts.js';

const OVER = { recordStatus: 'superseded' };
const guesses = (proposedTarget) => ({ proposedTarget });

function answerAboutFirst(list) {
  const trail = trailOf(list);
  const matches = [{ savepoint: trail.byId.get('s1'), found: [] }];
  return searchAnswer({ matches, closest: [], total: 1, readAs: [], suggestions: [] }, trail);
}

describe('a record that calls itself superseded', () => {
  test.each([
    ['none', [OVER]],
    ['only an inferred one', [OVER, guesses('s1')]],
  ])('is given no successor by the server when it has %s', (_, list) => {
    expect(answerAboutFirst(list).split('\n').at(-1)).toBe(
      'Status: superseded. Its record says so, but no accepted successor is published. Do not act on it.',
    );
  });

  test('is still said to have a successor that is withheld', () => {
    expect(answerAboutFirst([{ ...OVER, replacedByUnpublished: true }])).toContain(
      'superseded by a savepoint that is not published',
    );
  });

  test('has its inferred successor worded as a guess in the brief', () => {
    const brief = resumeBrief(projectOf([OVER, guesses('s1')]), {});
    expect(brief).toContain('Possibly revised by `s2`');
    expect(brief).not.toContain('Replaced by');
  });

  test('has its inferred successor worded as a guess in the chart', () => {
    const { scene, rows } = plotOf([OVER, guesses('s1')]);
    const { head, points } = rows.find(({ kind }) => kind === 'matter');
    expect(noteOn(head, points, scene)).toBe('2 Jan 2026 · possibly revises 1 decision');
  });
});

test('the server words the end of a chain as a guess when a link on the way is inferred', () => {
  expect(answerAboutFirst([{}, states('revises', 's1'), guesses('s2')])).toContain(
    'superseded by s2. Do not act on it.\nThat was possibly revised in turn, and the latest may be s3. That is inferred.',
  );
});
