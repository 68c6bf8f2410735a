import { expect, test } from 'vitest';
import { toData } from '../../../src/core/data.js';
import { resumeBrief } from '../../../src/reports/brief/brief.js';
import { createSite } from '../../../src/site/site.js';
import { claudeLog, tag } from '../../support/archive.js';
import { headlinesOf, loadFiles } from '../../support/pipeline.js';

const STEPS = ['Venue.', 'Band.', 'Cake.', 'Flowers.', 'Rings.'];
const checkpoint = (name) => `Revision: ${name}\nProject: party\nAccepted timeline: so far.`;
const inParty = (headline, fields) => tag(headline, { project: 'party', ...fields });

test.each([
  ['one time', () => '2026-08-01T12:00:00Z'],
  ['one day', () => '2026-08-01'],
  ['no time', () => null],
  ['a time for some and a day for others', (index) => (index % 2 ? '2026-08-01' : `2026-08-01T1${index}:00:00Z`)],
])('savepoints with %s keep the order of writing, in a note and in a reply', async (_, timeOf) => {
  const tags = STEPS.map((step, index) =>
    inParty(step, { timestamp: timeOf(index), function: index === 1 ? 'revision' : 'declaration' }),
  );
  for (const text of [tags.join('\n\n'), `User: Sum up.\n\nAssistant: ${tags.join('\n\n')}`]) {
    const snapshot = await loadFiles({ 'a.md': text });
    const { trail } = snapshot;
    expect(headlinesOf(snapshot)).toEqual(STEPS);
    expect(createSite(snapshot, { root: '/', slash: '/' }).timeline).toEqual(trail.savepoints.toReversed());
    const brief = resumeBrief(trail.projects.get('party'), { asOf: trail.savepoints[2].id });
    expect(STEPS.filter((step) => brief.includes(step))).toEqual(STEPS.slice(0, 3));
  }
});

test('the public data keeps ties in order of id', async () => {
  const { trail } = await loadFiles({ 'a.md': STEPS.map((step) => tag(step)).join('\n') });
  const ids = trail.savepoints.map(({ id }) => id);
  expect(ids).not.toEqual(ids.toSorted());
  expect(toData(trail.savepoints).savepoints.map(({ id }) => id)).toEqual(ids.toSorted());
});

test('ties between chats go by the times of their messages', async () => {
  const log = (step, index) => claudeLog(['Go.', tag(step)], { session: step, start: `2026-03-14T0${index}:00:00Z` });
  const files = Object.fromEntries(STEPS.map((step, index) => [`${step}jsonl`, log(step, index)]));
  expect(headlinesOf(await loadFiles(files))).toEqual(STEPS);
});

test('an undated checkpoint stands between the tags that it was written between', async () => {
  const replies = [
    checkpoint('party-1'),
    inParty('Venue.'),
    inParty('Band.', { timestamp: '2026-04-01' }),
    checkpoint('party-2'),
  ];
  const snapshot = await loadFiles({
    'a.md': replies.map((reply) => `User: Go.\n\nAssistant:\n${reply}\n\n`).join(''),
  });
  const project = snapshot.trail.projects.get('party');
  const [first, venue, band, last] = project.history;
  expect([first, venue, band, last].map(({ headline }) => headline)).toEqual(['party-1', 'Venue.', 'Band.', 'party-2']);
  expect(resumeBrief(project, { asOf: first.id })).not.toMatch(/Venue|Band|party-2/);
  expect(resumeBrief(project)).toContain(`Current to \`${last.id}\``);
  expect(createSite(snapshot, { root: '/', slash: '/' }).neighboursOf(venue)).toEqual({ previous: first, next: band });
});

test('the end of a chain leads the brief whatever its function, with no marks of Markdown', async () => {
  const body = '\n\n  ## Why\n  - It has **one** [file](https://example.org).';
  const last = inParty(`**Use SQLite.**${body}`, { function: 'final_structure', supersedes: 'Use MySQL.' });
  const { trail } = await loadFiles({ 'a.md': `${last}\n${inParty('Use MySQL.')}` });
  expect(resumeBrief(trail.projects.get('party'))).toContain(
    `## Decisions that stand\n\n- \`${trail.savepoints[1].id}\` Use SQLite. (final structure)\n  - Detail: Why: It has one file.\n`,
  );
});
