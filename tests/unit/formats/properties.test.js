import { readdirSync, rmSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { folderWith } from '../../support/files.js';
import { chatgpt, claudeCode, line } from '../../support/logs.js';
import { fixture, readFolder, tag } from '../../support/sources.js';

const RUNS = Number(process.env.FUZZ_RUNS ?? 60);
const SETTINGS = { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: RUNS };
const NAMES = readdirSync(new URL('../../fixtures/sources', import.meta.url));

/** Reads the files, and checks all that `Conversation` promises. */
async function readSoundly(files) {
  const folder = folderWith(files);
  const sources = await readFolder(folder);
  rmSync(folder, { recursive: true });
  expect(sources.findings.filter(({ rule }) => rule === 'unreadable-file')).toEqual([]);
  expect(new Set(sources.conversations.map(({ id }) => id)).size).toBe(sources.conversations.length);
  for (const { messages, head } of sources.conversations) {
    const earlier = new Map([[null, { kept: true }]]);
    for (const message of messages) {
      const { id, parent, kept, text } = message;
      expect([earlier.has(id), earlier.has(parent), kept && !earlier.get(parent).kept]).toEqual([false, true, false]);
      expect([text.trim() === '', text.isWellFormed(), text.includes('\r'), text.normalize()]).toEqual([
        false,
        true,
        false,
        text,
      ]);
      earlier.set(id, message);
    }
    expect(earlier.has(head)).toBe(true);
  }
  return sources;
}

test('arbitrary bytes never throw', async () => {
  const openings = fc.constantFrom(
    '',
    '{"',
    '[{"',
    '<html>',
    '---\n',
    'PK\x03\x04',
    '\x1f\x8b\x08',
    '\x28\xb5\x2f\xfd',
    '\xff\xfe',
  );
  const names = fc.constantFrom('a.md', 'a.json', 'a.jsonl', 'a.html', 'a.zip', 'a.c');
  await fc.assert(
    fc.asyncProperty(names, openings, fc.uint8Array(), fc.uint8Array(), async (name, opening, before, after) => {
      await readSoundly({ [name]: Buffer.concat([Buffer.from(opening, 'latin1'), before, Buffer.from(tag()), after]) });
    }),
    SETTINGS,
  );
});

test('a damaged fixture never throws', async () => {
  const signs = fc.constantFrom(
    '',
    '"',
    '{',
    '}',
    '[',
    '<',
    '>',
    '\n',
    '\\',
    '&#13;',
    '&#x301;',
    '<!--',
    '<pre>',
    '```\n',
    '\0',
  );
  const edits = fc.array(fc.tuple(fc.nat(5000), fc.nat(30), signs), { maxLength: 5 });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...NAMES), edits, async (name, changes) => {
      let text = fixture(name).toString('latin1');
      for (const [at, length, sign] of changes) {
        text = text.slice(0, at % text.length) + sign + text.slice((at % text.length) + length);
      }
      await readSoundly({ [name]: Buffer.from(text, 'latin1'), [`copy-${name}`]: fixture(name) });
    }),
    SETTINGS,
  );
});

test('any value in any field of a log never throws', async () => {
  const logs = fc.constantFrom(...NAMES.filter((name) => /\.jsonl?$/.test(name)));
  const values = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom(tag(), '__proto__', 'r2', 'n5', { toString: 1, valueOf: 1 }),
  );
  await fc.assert(
    fc.asyncProperty(logs, fc.array(fc.tuple(fc.nat(150), values), { maxLength: 30 }), async (name, changes) => {
      const replacements = new Map(changes);
      let field = 0;
      const change = (json) =>
        JSON.stringify(JSON.parse(json, (_, value) => (replacements.has(++field) ? replacements.get(field) : value)));
      const text = fixture(name).toString();
      await readSoundly({ [name]: name.endsWith('l') ? text.replace(/[^\n]+/g, change) : change(text) });
    }),
    SETTINGS,
  );
});

test('file names and order change nothing, and no message is lost', async () => {
  const nodes = fc.array(fc.tuple(fc.constantFrom('u', 'a'), fc.nat(), fc.boolean()), { minLength: 1, maxLength: 12 });
  const writers = fc.constantFrom(claudeCode, (rows) => JSON.stringify([chatgpt(rows)]));
  await fc.assert(
    fc.asyncProperty(nodes, writers, fc.array(fc.nat(12), { maxLength: 3 }), async (drawn, write, cuts) => {
      const rows = line('u0*');
      for (const [role, parent, isTagged] of drawn) {
        rows.push([`${role}${rows.length}${isTagged ? '*' : ''}`, rows[parent % rows.length][0], rows.length]);
      }
      const copies = [rows, ...cuts.map((cut) => rows.slice(0, cut + 1))].map((part) => write(part));
      const readIn = async (order) => {
        const { conversations } = await readSoundly(
          Object.fromEntries(order.map((copy, index) => [`${index}.json`, copy])),
        );
        return conversations.map(({ messages, ...about }) => [
          about,
          messages.map(({ origin, parsed, ...message }) => message),
        ]);
      };
      const whole = await readIn(copies.slice(0, 1));
      expect(whole[0][1]).toHaveLength(rows.length);
      expect(await readIn(copies)).toEqual(whole);
      expect(await readIn(copies.toReversed())).toEqual(whole);
    }),
    { ...SETTINGS, numRuns: RUNS / 2 },
  );
});
