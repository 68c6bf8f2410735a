import { expect, test } from 'vitest';
import { namedSavepoints } from '../../../src/site/savepoint/names.js';
import { tag } from '../../support/archive.js';
import { COLLECTED, collectInto } from '../../support/collect.js';
import { folderWith, writeFiles } from '../../support/files.js';
import { headlinesOf, loadFiles, loadFolder } from '../../support/pipeline.js';

const WITH_COMMENT = tag('Water %% PRIVATE %% at dawn.');
const OLD_ID = '2026-03-14-def13838e9';
const FORMULA = `<span class="katex"><span class="katex-mathml"><math><semantics><mi>x</mi><annotation encoding="application/x-tex">x^2</annotation></semantics></math></span><span class="katex-html" aria-hidden="true">x2</span></span>`;
const WITH_FORMULA = `<p>&lt;Savepoint<br>timestamp:2026-03-14<br># Weigh by ${FORMULA}.<br>/&gt;</p>`;
const withBadBytes = (text) => Buffer.from(text).map((byte) => (byte === 0x40 ? 0xa3 : byte));
const TYPED_IN_AIDER = '#### <Savepoint  \n#### timestamp:2026-03-14  \n#### # Keep one grid.  \n#### />  \n\nNoted.\n';

// Each id is the one that the first release gives.
test.each([
  ['a.md', WITH_COMMENT, OLD_ID],
  ['a.md', tag('Meet at the caf&eacute; &amp; talk.').replace('<', '&lt;'), '2026-03-14-d1e9ccb2ab'],
  ['a.md', '<savepoint> type: shift importance: low\n\nKeep it plain. </savepoint>', 'undated-c31850e1c6'],
  ['a.md', tag('Water <private>PRIVATE</private> at dawn.'), '2026-03-14-67fa568a30'],
  ['a.adoc', tag('Water at dawn.\n// PRIVATE'), '2026-03-14-8d12fd649d'],
  ['a.html', WITH_FORMULA, '2026-03-14-2b44a9a872'],
  ['a.html', `<h5>You said:</h5><p>Which?</p><h6>ChatGPT said:</h6>${WITH_FORMULA}`, '2026-03-14-2b44a9a872'],
  [
    'a.jsonl',
    withBadBytes(JSON.stringify({ role: 'user', content: tag('Meet at the café.'), note: '@' })),
    '2026-03-14-f7e49b8ac3',
  ],
  [
    'a.json',
    withBadBytes(JSON.stringify([{ role: 'user', content: tag('Meet at the café.'), note: '@' }], null, 2)),
    '2026-03-14-f7e49b8ac3',
  ],
  ['a.md', withBadBytes(`Déjà vu.\n\n${tag('It costs @4.')}`), '2026-03-14-8436483720'],
  ['.aider.chat.history.md', TYPED_IN_AIDER, 'undated-8c332fa065'],
])('a tag in %s that is now read better still answers to its old id (%#)', async (name, text, id) => {
  const { trail } = await loadFiles({ [name]: text });
  expect(trail.savepoints).toMatchObject([{ formerIds: [id] }]);
  expect(namedSavepoints(trail.savepoints).get(id)).toBe(trail.savepoints[0]);
  expect(headlinesOf(await loadFiles({ [name]: text }, { hide: [id] }))).toEqual([]);
});

test('a link to an old id holds', async () => {
  const later = tag('Water at dusk.', { timestamp: '2026-04-01', supersedes: OLD_ID });
  const { trail } = await loadFiles({ 'a.md': WITH_COMMENT, 'b.md': later });
  expect(trail.savepoints.map(({ status }) => status)).toEqual(['superseded', 'standing']);
});

test('what was collected under an old id is one savepoint with the live one, and the old id outlives the note', async () => {
  const folder = folderWith({ 'notes/a.md': WITH_COMMENT.replaceAll('%%', '##') });
  const { lines, newIds } = await collectInto(folder, { sources: ['notes'] });
  const asReleased = `${lines.join('\n').replaceAll(newIds[0], OLD_ID).replaceAll('##', '%%')}\n`;
  writeFiles(folder, { [COLLECTED]: asReleased, 'notes/a.md': WITH_COMMENT });

  expect(headlinesOf(await loadFolder(folder))).toEqual(['Water at dawn.']);
  expect((await collectInto(folder, { sources: ['notes'] })).lines.join()).not.toContain('PRIVATE');
  expect((await loadFolder(folder, { sources: ['kept'] })).trail.savepoints).toMatchObject([{ formerIds: [OLD_ID] }]);
});
