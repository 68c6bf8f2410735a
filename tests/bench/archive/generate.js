// Seeded archives with known contents. Each function resolves to the savepoints it wrote, oldest first.
import { mkdirSync, writeFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { chat, note, session, talk } from './documents.js';
import { seededRandom } from './random.js';
import { textWriter } from './text.js';
import { PROJECTS, VOCABULARY } from './words.js';
import { writeZip } from './zip.js';

const START = Date.UTC(2024, 0, 1);
const SPAN_MS = 2 * 365 * 24 * 60 * 60 * 1000;
const SHARE_IN_LOGS = 0.7;
const MB = 1_000_000;
const TAGS_PER_EXPORT_MB = 2;

/** About 750 MB at its full size. In a `noisy` one, a tenth of the logs mention the word or quote a tag in tool output. */
export async function generateArchive(folder, { savepoints = 1000, noisy = false, notes = 54_000, logs = 6000 } = {}) {
  const author = newAuthor(1);
  const { random } = author;
  const inLogs = Math.round(savepoints * SHARE_IN_LOGS);

  for (const { project, time, tags, index } of plan(author, notes, savepoints - inLogs)) {
    const month = new Date(time).toISOString().slice(0, 7);
    write(join(folder, 'notes', project, month, `${author.text.word()}-${index}.md`), note(author, time, tags));
  }
  // The noise has chance of its own, so that both variants hold the same savepoints.
  const quoted = newAuthor(2);
  for (const { index, ...log } of plan(author, logs, inLogs)) {
    const id = random.uuid();
    const noise = noisy && index % 10 === 0 ? noiseFor(quoted, log, index) : '';
    write(join(folder, 'logs', `-home-dev-${log.project}`, `${id}.jsonl`), session(author, { ...log, id, noise }));
  }
  return author.expected();
}

/** A ChatGPT export whose `conversations.json` is `megabytes` long before it is zipped. */
export async function generateExport(zipPath, megabytes) {
  const author = newAuthor(3);
  function* conversations() {
    for (let bytes = 0, tags = 0; bytes < megabytes * MB; ) {
      const time = START + Math.floor((SPAN_MS * bytes) / (megabytes * MB));
      const isTagged = tags <= (bytes / MB) * TAGS_PER_EXPORT_MB;
      const tag = isTagged ? author.tag(author.random.pick(PROJECTS), time) : null;
      const json = `${bytes === 0 ? '[' : ','}${JSON.stringify(chat(author, time, tag))}`;
      [bytes, tags] = [bytes + json.length, tags + Number(isTagged)];
      yield json;
    }
    yield ']';
  }
  mkdirSync(dirname(zipPath), { recursive: true });
  await writeZip(zipPath, [['conversations.json', conversations()]]);
  return author.expected();
}

/** One Claude Code log of `megabytes`, with no tool traffic, and a tag in every 50 MB. */
export async function generateTalk(path, megabytes) {
  const author = newAuthor(5);
  await writeFile(path, talk(author, START, megabytes * MB, 50 * MB));
  return author.expected();
}

function newAuthor(seed) {
  const random = seededRandom(seed);
  const text = textWriter(random);
  const topics = new Map(PROJECTS.map((project) => [project, random.times(40, 40, () => random.pick(VOCABULARY))]));
  const written = [];
  return {
    random,
    text,
    tag(project, time) {
      const { tag, ...savepoint } = text.savepoint(project, time, topics.get(project));
      written.push(savepoint);
      return tag;
    },
    expected: () => written.toSorted((a, b) => Date.parse(a.timestamp) - Date.parse(b.timestamp)),
  };
}

/** Gives each file a project and a time, and scatters the tags over the files. */
function plan({ random, tag }, fileCount, tagCount) {
  const files = Array.from({ length: fileCount }, (_, index) => ({
    index,
    project: PROJECTS[index % PROJECTS.length],
    time: START + random.between(0, SPAN_MS),
    tags: [],
  }));
  for (let count = 0; count < tagCount; count++) {
    const { project, time, tags } = random.pick(files);
    tags.push(tag(project, time + (tags.length + 1) * 300_000));
  }
  return files;
}

function noiseFor({ tag }, { project, time }, index) {
  return index % 20 === 0 ? `${tag(project, time)}\n` : 'db/migrate.sql:12:SAVEPOINT before_migration;\n';
}

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}
