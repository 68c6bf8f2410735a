import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { around, keep } from '../../../src/archive/text/slices.js';
import { claudeLog, tag } from '../../support/archive.js';
import { everythingIn, excerptOf, loadFiles, textOf } from '../../support/pipeline.js';

const numbered = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => `m${from + index}`);
const conversationOf = ({ archive }) => [...archive.conversations.values()][0];
const filler = (word, characters) => `${word} `.repeat(characters / (word.length + 1));

describe('in a chat', () => {
  const log = { 'a.jsonl': claudeLog([...numbered(1, 7), tag('One.'), ...numbered(9, 12)], { title: 'A title' }) };

  test('none gives no text and no title', async () => {
    expect(everythingIn(await loadFiles(log, { context: 'none' }))).not.toMatch(/"m\d|A title/);
  });

  test('an excerpt is four messages before and one after, and depth counts them all', async () => {
    const loaded = await loadFiles(log);
    expect(excerptOf(loaded)).toEqual([...numbered(4, 7), '[savepoint]', 'm9']);
    expect(loaded.trail.savepoints[0].position.depth).toBe(8);
    expect([...loaded.archive.excerpts.values()][0].later).toBe(3);
    expect(conversationOf(loaded).messages.map(textOf)).toEqual([...excerptOf(loaded), null]);
  });

  test('full gives every message, but only of conversations with a published savepoint', async () => {
    const other = claudeLog(['Private.', tag('Two.', { publish: 'false' }), ...numbered(20, 30)], { session: 'b' });
    const loaded = await loadFiles({ ...log, 'b.jsonl': other }, { context: 'full' });
    expect(loaded.archive.conversations.size).toBe(1);
    expect(conversationOf(loaded).messages.map(textOf)).toEqual([...numbered(1, 7), '[savepoint]', ...numbered(9, 12)]);
  });

  test('each message is cut to the 4,000 characters nearest the tag', async () => {
    const [far, near] = [filler('far', 4000), filler('near', 4000)];
    const turns = [far + near, `${far}${near}\n${tag('One.')}\n${near}${far}`, near + far];
    const texts = excerptOf(await loadFiles({ 'a.jsonl': claudeLog(turns) }));
    expect(texts.map((text) => text.replace(/[near\s]{20,}/g, '…'))).toEqual([
      '[gap]…',
      '[gap]…[savepoint]…[gap]',
      '…[gap]',
    ]);
    for (const text of texts) expect(Math.abs(text.replace(/\[\w+\]/g, '').length - 3990)).toBeLessThanOrEqual(10);
  });

  test('an excerpt never mixes branches, and the other take is listed without its text', async () => {
    const turns = [
      'm1',
      'm2',
      'left',
      tag('A.'),
      'left after',
      { text: 'kept', role: 'user', parent: 1 },
      { text: tag('B.'), role: 'assistant' },
    ];
    const loaded = await loadFiles({ 'a.jsonl': claudeLog(turns) });
    expect(excerptOf(loaded, 'A.')).toEqual(['m1', 'm2', 'left', '[savepoint]', 'left after']);
    expect(excerptOf(loaded, 'B.')).toEqual(['m1', 'm2', 'kept', '[savepoint]']);

    const onlyKept = await loadFiles({ 'a.jsonl': claudeLog(turns.with(3, 'no tag')) });
    expect(conversationOf(onlyKept).messages.filter(({ kept }) => !kept)).toMatchObject([{ depth: 3, parts: null }]);
  });

  test('a reply that was rewound, with no new prompt after it, is not in the excerpt', async () => {
    const turn = (id, type, content) => ({ id, type, content, timestamp: '2026-03-14T09:30:00Z' });
    const records = [
      { sessionId: 's', projectHash: 'h' },
      turn('a', 'user', 'Ask.'),
      turn('b', 'gemini', tag('One.')),
      turn('c', 'user', 'Left.'),
      { $rewindTo: 'c' },
    ];
    const loaded = await loadFiles({ 'a.jsonl': records.map((record) => JSON.stringify(record)).join('\n') });
    expect(excerptOf(loaded)).toEqual(['Ask.', '[savepoint]']);
  });

  test.each(['excerpt', 'full'])(
    "at %s, a withheld savepoint's window and the title are withheld too",
    async (context) => {
      const turns = [
        'open',
        'm2',
        'm3',
        `m4\n\n${tag('Shown.')}`,
        'm5',
        tag('Hidden.', { publish: 'false' }),
        'm7',
        'last',
      ];
      const loaded = await loadFiles({ 'a.jsonl': claudeLog(turns, { title: 'A title' }) }, { context });
      expect(excerptOf(loaded)).toEqual(['open', '[gap][savepoint]']);
      expect(everythingIn(loaded)).not.toMatch(/"m\d|Hidden|A title/);
    },
  );
});

describe('in a note', () => {
  test('the excerpt is the section, without front matter or comments', async () => {
    const note = `---\nowner: me\n---\nIntro\n\n## Plan\nBefore<!-- aside -->.\n\n\`\`\`sh\n# no heading\n\`\`\`\n${tag('One.')}\nAfter.\n\nOther\n=====\nLater.`;
    const loaded = await loadFiles({ 'a.md': note }, { context: 'full' });
    expect(excerptOf(loaded)).toEqual(['## Plan\nBefore.\n\n```sh\n# no heading\n```\n[savepoint]\nAfter.\n\n']);
    expect(loaded.archive.conversations.size).toBe(0);
  });

  test.each(['1. ```sh\n   make\n   ```', '> ```', '```'])('the fence %j does not join two sections', async (fence) => {
    expect(excerptOf(await loadFiles({ 'a.md': `# Diary\nPrivate.\n\n${fence}\n\n# Public\n${tag('One.')}` }))).toEqual(
      ['# Public\n[savepoint]'],
    );
  });

  test('a fence that holds only the tag goes with it', async () => {
    expect(excerptOf(await loadFiles({ 'a.md': `Before.\n\n\`\`\`xml\n${tag('One.')}\n\`\`\`\n` }))[0].trim()).toBe(
      'Before.\n\n[savepoint]',
    );
  });

  test("a withheld neighbour's window is left out", async () => {
    const note = [
      filler('open', 3000),
      tag('Shown.'),
      'Close by.',
      tag('Hidden.', { publish: 'false' }),
      filler('secret', 3000),
    ].join('\n\n');
    const loaded = await loadFiles({ 'a.md': note });
    expect(everythingIn(loaded)).not.toMatch(/secret|Close by|Hidden/);
    expect(excerptOf(loaded)).toEqual(['[gap][savepoint][gap]']);
  });

  test('a secret that a cut would halve is masked first', async () => {
    const note = `API_KEY=${'q7'.repeat(1500)}\n${filler('x', 1000)}\n${tag('One.')}\n${filler('y', 3000)}`;
    expect(everythingIn(await loadFiles({ 'a.md': note }))).not.toContain('q7');
  });
});

test('cutting what was already cut for its neighbours gives the same excerpt', () => {
  const text = fc
    .tuple(fc.constantFrom('a ', 'word ', '😀', 'x'), fc.nat(2500))
    .map(([unit, count]) => ({ text: unit.repeat(count + 1) }));
  fc.assert(
    fc.property(fc.array(text, { minLength: 2, maxLength: 6 }), (texts) => {
      const parts = texts.flatMap((part, index) => (index === 0 ? [part] : [{ savepoint: `s${index}` }, part]));
      const anchors = (list) => list.flatMap((part, index) => (part.savepoint ? [index] : []));
      const excerpts = (list) => anchors(list).map((anchor) => keep(list, around(list, anchor)));
      const stored = keep(
        parts,
        anchors(parts).flatMap((anchor) => around(parts, anchor)),
      );
      expect(excerpts(stored)).toEqual(excerpts(parts));
      expect(stored.every((part) => (part.text ?? '').isWellFormed())).toBe(true);
    }),
    { seed: 2, numRuns: 200 },
  );
});
