import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkpoint, inChat, states, trailOf } from '../../support/trail.js';

const mirror = { headline: 'Mirror the photo backups with rsync.' };
const proxy = { headline: 'Every service sits behind one reverse proxy.' };
const snapshots = { function: 'revision', headline: 'Keep backups as restic snapshots, not an rsync mirror.' };
const drift = { function: 'drift_detected', headline: 'The rsync mirror has not run for weeks.' };

const linksOfLast = (list) =>
  trailOf(list)
    .savepoints.at(-1)
    .links.map(({ type, to }) => `${type} ${to}`);

describe('a revision', () => {
  test('is linked to what it is about, with a reason, and only possibly revises it', () => {
    const { savepoints } = trailOf([mirror, proxy, snapshots]);
    expect(savepoints[2].links).toEqual([
      { to: 's1', type: 'revises', basis: 'inferred', reason: 'shares backups, rsync and mirror' },
    ]);
    expect(savepoints.map(({ status }) => status)).toEqual(['possibly-revised', 'standing', 'standing']);
  });

  test('in a chain links to the one before it, even through the words of the first', () => {
    const third = { function: 'correction', headline: 'Leave the photo folder out.' };
    const [link] = trailOf([mirror, snapshots, third]).savepoints[2].links;
    expect(link).toMatchObject({ to: 's2', reason: 'shares photo with a savepoint linked to it' });
  });

  test('answers a drift from what it revises', () => {
    expect(linksOfLast([mirror, drift])).toEqual(['drifts-from s1']);
    expect(linksOfLast([mirror, drift, snapshots])).toEqual(['revises s1', 'answers s2']);
    expect(linksOfLast([mirror, drift, snapshots, snapshots])).toEqual(['revises s3']);
  });

  test('answers a drift whose decision was never recorded', () => {
    expect(linksOfLast([drift, snapshots])).toEqual(['answers s1']);
  });

  test('lets the conversation settle a toss-up', () => {
    const earlier = [{ headline: 'Paint the shed.', ...inChat('a', 1) }, { headline: 'Insure the shed.' }];
    const revision = { function: 'revision', headline: 'Sell the shed.' };
    expect(linksOfLast([...earlier, revision])).toEqual([]);
    expect(linksOfLast([...earlier, { ...revision, ...inChat('a', 5) }])).toEqual(['revises s1']);
  });

  test('needs more than one word when it is Unfiled', () => {
    const pair = [{ headline: 'Paint the shed.' }, { function: 'revision', headline: 'Sell the shed.' }];
    const unfiled = (list) => list.map((fields) => ({ ...fields, project: null }));
    expect(linksOfLast(pair)).toEqual(['revises s1']);
    expect(linksOfLast(unfiled(pair))).toEqual([]);
    expect(linksOfLast(unfiled([mirror, snapshots]))).toEqual(['revises s1']);
  });

  test('without a date is linked only within its conversation', () => {
    const undated = (fields, depth) => ({ ...fields, timestamp: null, ...(depth && inChat('a', depth)) });
    expect(linksOfLast([mirror, undated(snapshots)])).toEqual([]);
    expect(linksOfLast([undated(mirror, 1), undated(snapshots, 2)])).toEqual(['revises s1']);
  });

  test.each([
    ['Japanese', '写真のバックアップは毎晩実行する。', '会議は月曜日に開く。', 'バックアップは週に一度にする。'],
    ['Chinese', '数据库每天晚上备份。', '会议在星期一举行。', '数据库改为每周备份。'],
    [
      'Russian',
      'Храним фотографии на сервере.',
      'Встречи по понедельникам.',
      'Переносим хранение фотографий в облако.',
    ],
    ['Korean', '사진은 서버에 보관한다.', '회의는 월요일에 연다.', '사진을 클라우드로 옮긴다.'],
    ['Hindi', 'तस्वीरें सर्वर पर रखें।', 'बैठक सोमवार को होगी।', 'तस्वीरें क्लाउड में भेजें।'],
  ])('is linked in %s', (_language, ...headlines) => {
    const [first, other, revision] = headlines.map((headline) => ({ headline }));
    expect(linksOfLast([first, other, { ...revision, function: 'revision' }])).toEqual(['revises s1']);
  });
});

describe('a declaration', () => {
  const reasonsOf = (headlines, fields) =>
    trailOf(headlines.map((headline) => ({ headline, ...fields }))).savepoints.flatMap(({ id, links }) =>
      links.map(({ type, to, reason }) => `${id} ${type} ${to}: ${reason}`),
    );

  test.each([
    ['Keep orders in Postgres.', 'Use SQLite instead of Postgres.', 'says “instead of”, and shares Postgres'],
    ['Build with webpack.', 'Vite replaces webpack.', 'says “replaces”, and shares webpack'],
    [
      'Guests share the main network.',
      'Guests no longer share our network.',
      'says “no longer”, and shares guests, share and network',
    ],
    ['Invoices go out monthly.', 'From now on, invoices go out weekly.', 'says “from now on”, and shares invoices'],
    ['The book has no index.', 'Give the book an index after all.', 'says “after all”, and shares book and index'],
    ['Pricing model v2: three tiers.', 'Pricing model v3: one flat fee.', 'repeats its headline as v3'],
    ['Pricing model', 'Pricing model (version 2)', 'repeats its headline as version 2'],
  ])('%s is possibly revised by: %s', (earlier, later, reason) => {
    expect(reasonsOf([earlier, proxy.headline, later])).toEqual([`s3 revises s1: ${reason}`]);
  });

  test('links versions one to the next, also when unfiled and undated', () => {
    expect(
      reasonsOf(['Cover letter v2', 'Cover letter v9', 'Cover letter v10', 'Cover letter v4'], {
        project: null,
        timestamp: null,
      }),
    ).toEqual(['s2 revises s1: repeats its headline as v9', 's3 revises s2: repeats its headline as v10']);
  });

  test.each([
    ['it gives up something else', ['Keep orders in Postgres.', 'Index orders by date instead of by name.']],
    ['both give up the same', ['Use SQLite instead of Postgres.', 'Report from CSV instead of Postgres.']],
    ['it says that it replaces nothing', ['Build with webpack.', 'Vite does not replace webpack.']],
    ['it shares only a passing word', ['Paint the shed door green and oil its hinges.', 'The shed no longer leaks.']],
    ['one release follows another', ['Released the app v2.', 'Released the app v3.']],
    ['one milestone release follows another', ['Orchard v1.2', 'Orchard v1.3'], { function: 'milestone' }],
    ['the numbers count parts', ['Chapter 2 outline', 'Chapter 3 outline']],
    ['different things have versions', ['Logo v2', 'Homepage v3']],
  ])('revises nothing when %s', (_case, headlines, fields) => {
    expect(reasonsOf(headlines, fields)).toEqual([]);
  });
});

test.each([
  ['nothing is on its matter', [proxy, snapshots]],
  [
    'only everyday words are shared',
    [{ headline: 'Use a new tool.' }, { function: 'pivot', headline: 'Use new ink.' }],
  ],
  ['neither its function nor its words say that it revises', [mirror, { ...snapshots, function: 'declaration' }]],
  ['the candidate is in another project', [{ ...mirror, project: 'studio' }, snapshots]],
  ['the candidate is abandoned', [{ ...mirror, abandoned: true }, snapshots]],
  ['it is abandoned', [mirror, { ...snapshots, abandoned: true }]],
  ['the configuration rejects the link', [mirror, { ...snapshots, rejectedLinks: ['s1'] }]],
  ['both are checkpoints', [checkpoint('harbour-01', {}), { ...checkpoint('harbour-02', {}), function: 'revision' }]],
])('no link is inferred when %s', (_case, list) => {
  expect(linksOfLast(list)).toEqual([]);
});

test('a stated target leaves nothing to infer', () => {
  expect(linksOfLast([mirror, proxy, { ...snapshots, ...states('revises', 's2') }])).toEqual(['revises s2']);
});

test('a later savepoint never changes an earlier link', () => {
  const savepoint = fc.record({
    function: fc.constantFrom('declaration', 'revision', 'drift'),
    keywords: fc.subarray(['disk', 'proxy', 'router', 'backup', 'power', 'camera']),
  });
  const linksOf = (list) => trailOf(list).savepoints.map(({ links }) => links);
  const property = fc.property(fc.array(savepoint), fc.array(savepoint), (earlier, later) => {
    expect(linksOf([...earlier, ...later]).slice(0, earlier.length)).toEqual(linksOf(earlier));
  });
  fc.assert(property, { seed: 1 });
});
