import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { linesAt } from '../../src/chats/origin.js';
import { find, read as readFound } from '../../src/chats/read.js';
import { readTags } from '../../src/tags/read-tags.js';
import { tag as tagWith } from './archive.js';
import { folderWith } from './files.js';

export function tag(headline = 'Use one grid.') {
  return tagWith(headline, { timestamp: '2026-01-02T03:04:05Z' });
}

export function fixture(name) {
  return readFileSync(new URL(`../fixtures/sources/${name}`, import.meta.url));
}

export function jsonl(records) {
  return records.map((record) => `${JSON.stringify(record)}\n`).join('');
}

export function optionsFor(folder, options) {
  return { paths: [folder], exclude: [], root: folder, cache: false, ...options };
}

export async function readFolder(folder, given) {
  const options = optionsFor(folder, given);
  return (await readFound(await find(options), options)).sources;
}

export function read(files, options) {
  return readFolder(folderWith(files), options);
}

/** Waits until the files in a folder are old enough for their times to be trusted. */
export async function settle(folder) {
  const times = readdirSync(folder, { recursive: true }).map((name) => statSync(join(folder, name)).ctimeMs);
  const wait = Math.max(...times) + 80 - Date.now();
  if (wait > 0) await setTimeout(wait);
}

export function tagsOf({ conversations }) {
  return conversations
    .flatMap(({ messages }) => messages)
    .flatMap((message) =>
      readTags(message.text).tags.map(({ record, start, problems }) => ({
        headline: record.headline,
        line: linesAt(message, [start])[0],
        inComment: problems.some(({ rule }) => rule === 'tag-in-comment'),
      })),
    );
}

export function headlinesOf(sources) {
  return tagsOf(sources).map(({ headline }) => headline);
}

/** As `rule path:line`. */
export function findingsOf({ findings }, folder) {
  return findings.map(
    ({ rule, path, line }) => `${rule}${folder ? ` ${relative(folder, path)}` : ''}${line ? `:${line}` : ''}`,
  );
}

export function textsOf({ messages }) {
  return messages.map(({ text }) => text);
}

/** Each message as `parent > text`, with its tag left out, and in brackets if its branch was left. */
export function shapeOf({ messages }) {
  const names = new Map(messages.map(({ id, text }) => [id, text.split('\n')[0]]));
  return messages.map(({ id, parent, kept }) => {
    const link = parent === null ? names.get(id) : `${names.get(parent)} > ${names.get(id)}`;
    return kept ? link : `(${link})`;
  });
}
