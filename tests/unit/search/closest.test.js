import { describe, expect, test } from 'vitest';
import { answer, readAsLine } from '../../../src/search/answer.js';
import { readPeriod } from '../../../src/search/closest/date-words.js';
import { tag } from '../../support/archive.js';
import { bothIndexes } from './engines.js';

const today = new Date('2026-03-18T10:00:00Z');
const DECISIONS = {
  redis: ['Drop Redis and keep sessions in Postgres.', '2025-02-10'],
  sessions: ['Use short sessions for guests.', '2025-02-11'],
  offsite: ['Keep an off-site copy of the photos.', '2025-06-12'],
  nodig: ['The east beds go no-dig.', '2025-10-03'],
  watts: ['Cap the server at 35 W.', '2025-10-20'],
  bulb: ['A 60W bulb heats the incubator.', '2024-01-05'],
  timeout: ['Raise the timeout on uploads.', '2024-01-06'],
  hyphens: ['Die Da\u00adten\u00adbank bleibt lokal.', '2024-01-07'],
  colour: ['Centralise the colour tokens.', '2024-01-08'],
  oldMacros: ['Macros are hygienic.', '2015-06-01'],
  newMacros: ['Macros are modular.', '2018-02-01'],
};
const FILES = Object.fromEntries(
  Object.entries(DECISIONS).map(([name, [headline, day]]) => [
    `content/${name}.md`,
    tag(headline, { timestamp: `${day}T12:00:00Z`, project: name === 'redis' ? 'shop' : 'home' }),
  ]),
);

describe.each(await bothIndexes(FILES))('with $name', ({ index, headlinesOf }) => {
  const ask = (query) => answer(query, index, { sort: 'best', today });

  test.each([
    ['why did we stop using redis', 'redis'],
    ['redis sessions lunch', 'redis sessions'],
    ['postgers', 'redis'],
    ['offsite', 'offsite'],
    ['nodig', 'nodig'],
    ['35w', 'watts'],
    ['60 w', 'bulb watts'],
    ['time out', 'timeout'],
    ['datenbank', 'hyphens'],
    ['incu\u00adbator', 'bulb'],
    ['centralize color', 'colour'],
    ['macros 2015', 'oldMacros newMacros'],
    ['macros in February', 'newMacros oldMacros'],
    ['what did we decide last autumn', 'watts nodig'],
    ['last autumn', 'watts nodig'],
    // Filters, quotes and exclusions bind.
    ['redis sessions lunch project:home', 'sessions'],
    ['redis sessions lunch -postgres', 'sessions'],
    ['redis lunch "short sessions"', 'sessions'],
    ['"offsite"', ''],
    // Nothing is close.
    ['orchid marzipan', ''],
    ['why did we stop using mongo', ''],
    ['why did we', ''],
  ])('%s', async (query, names) => {
    const { exact, closest } = await ask(query);
    expect(exact).toEqual([]);
    expect(headlinesOf(closest)).toEqual(
      names
        .split(' ')
        .filter(Boolean)
        .map((name) => DECISIONS[name][0]),
    );
  });

  test('an exact match is not repeated among the closest, and many leave no room for them', async () => {
    const { exact, closest } = await ask('sessions postgres');
    expect([exact, closest].map(headlinesOf)).toEqual([[DECISIONS.redis[0]], [DECISIONS.sessions[0]]]);
    expect((await ask('home')).closest).toEqual([]);
  });

  test('says how it read dates and words', async () => {
    expect(readAsLine((await ask('nodig postgers last autumn')).readAs)).toBe(
      'Read “last autumn” as September to November 2025, and preferred those dates. ' +
        'Read “nodig” as “no dig”. Read “postgers” as “postgres”.',
    );
    expect((await ask('"last autumn" after:2025 -2015')).readAs).toEqual([]);
  });
});

test.each([
  ['last autumn', 'September to November 2025'],
  ['last winter', 'December 2025 to February 2026'],
  ['this spring', 'March to May 2026'],
  ['last spring', 'March to May 2025'],
  ['in June', 'June of any year'],
  ['last June', '1 to 30 June 2025'],
  ['the summer of 2014?', 'June to August 2014'],
  ['Feb 2024', '1 to 29 February 2024'],
  ['may last year', '1 to 31 May 2025'],
  ['early 2016', 'January to April 2016'],
  ['macros 2015', 'January to December 2015'],
  ['2015-06', '1 to 30 June 2015'],
  ['last month', '1 to 28 February 2026'],
  ['three months ago', '1 to 31 December 2025'],
  ['one year ago', 'January to December 2025'],
  ['a year ago', 'January to December 2025'],
  ['this year', 'January to December 2026'],
  ['last week', 'the week from 9 March 2026'],
  ['yesterday', '17 March 2026'],
  ['may we fall back to spring boot', undefined],
  ['port 2049, v2015 and 2015.1', undefined],
  ['keep for two years', undefined],
  ['marching juniors', undefined],
])('%j is read as %s', (text, label) => {
  expect(readPeriod(text, today)?.label).toBe(label);
});
