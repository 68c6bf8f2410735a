import type { Finding } from '../../common/finding.js';
import { isProse, kindByName } from '../../files/kinds.js';
import { eachInput } from '../../files/open.js';
import { type Report, sourceFinding, unreadable } from '../../files/rules.js';
import type { FileOrigin, Input, RecordKind, SourceFile } from '../../files/types.js';
import { formats } from '../index.js';
import { mayHoldTag } from '../shared/messages.js';
import { readProse } from '../shared/prose.js';
import type { Format, Log, SourceLog } from '../types.js';
import { readJson } from './read-json.js';
import { type TagPlace, TagTally } from './tag-tally.js';

/** Everything that one file on disk adds to the result. */
export interface FileContents {
  /** Those that may hold a savepoint or, on a second visit, those that were looked for. */
  logs: SourceLog[];
  /** The hints of the other logs. */
  hints: string[];
  findings: Finding[];
  /** The tags that may be only in its machinery. */
  loggedTags: TagPlace[];
  /** True for a file that `collect` wrote, which the archive reads itself. */
  isCollected: boolean;
}

/** Where the reading of one input puts what it finds. */
export interface Collector {
  tags: TagTally;
  /** False for a log without a tag that need not even be read, because it is not looked for. */
  wants(hints: string[]): boolean;
  add(log: Log, format: Pick<Format, 'name'>, hints?: string[]): void;
}

const UTF16_WITHOUT_MARK = /^(?:[^\0]\0){8}|^(?:\0[^\0]){8}/;

/** @param wanted On a second visit, the hints of the logs without a tag that are looked for. Or every chat, and no note. */
export async function readFile(
  file: SourceFile,
  wanted?: Set<string> | 'every chat',
  records: RecordKind[] = [],
): Promise<FileContents> {
  const { path } = file;
  const contents: FileContents = { logs: [], hints: [], findings: [], loggedTags: [], isCollected: false };
  const report: Report = (rule, message, line = null) =>
    contents.findings.push(sourceFinding(rule, message, { path, line }));
  const tags = new TagTally();

  function wants(hints: string[]): boolean {
    contents.hints.push(...hints);
    return wanted === 'every chat' || hints.some((hint) => wanted?.has(hint));
  }

  const collectorFor = (origin: FileOrigin): Collector => ({
    tags,
    wants,
    add(log, { name }, hints = []) {
      const tagged = log.messages.filter((message) => message.role === 'note' || mayHoldTag(message));
      for (const { text } of tagged) tags.skip(text);
      const isChat = log.messages.every(({ role }) => role !== 'note');
      if (wanted === 'every chat' ? isChat : tagged.length > 0 ? !wanted : wants(hints))
        contents.logs.push({ ...log, format: name, file: origin, hints });
    },
  });

  if (file.isHistory) {
    const { add } = collectorFor({ path, member: null, isNamed: false });
    const commits = records.includes('git') ? await (await import('../commits.js')).readCommits(path, report) : [];
    for (const commit of commits) add(commit, { name: 'git' });
    return contents;
  }

  try {
    await eachInput(file, report, async (input) => {
      if (input.kind !== 'collected')
        await readInput({ ...input, records, withUntagged: wanted === 'every chat' }, collectorFor(input.file));
      else if (!input.isPacked) contents.isCollected = true;
      else input.report('packed-collection', 'A file that collect wrote is read only when it is not compressed.');
    });
  } catch (error) {
    contents.findings.push(unreadable(path, error));
  }
  return { ...contents, loggedTags: tags.finish() };
}

async function readInput(input: Input, collector: Collector): Promise<void> {
  const { kind, name, head, report } = input;
  if (UTF16_WITHOUT_MARK.test(head) && kindByName(name)) {
    return report('unknown-encoding', 'It looks like UTF-16 without a byte order mark, so it was not read.');
  }
  if (kind === 'binary') return;
  if (kind === 'database') return (await import('./read-database.js')).readDatabase(input, collector);
  if (kind !== 'json') return readText(input, collector);

  // A note may open like JSON.
  const calledKind = kindByName(name);
  const isRecognised = await readJson(input, collector, isProse(calledKind));
  if (!isRecognised && isProse(calledKind)) await readText({ ...input, kind: calledKind }, collector);
}

async function readText(input: Input, { tags, add }: Collector): Promise<void> {
  for (const format of formats) {
    if (!('claims' in format && (await format.claims(input)))) continue;
    for (const log of await format.readText(input, tags.addProse)) {
      if (!input.isAttachment) add(log, format);
      else
        for (const message of log.messages)
          tags.addProse({ ...message, linesRunOn: log.document?.linesRunOn ?? false });
    }
    return;
  }
  const unknown = input.isAttachment ? tags : new TagTally();
  unknown.addProse(await readProse(input));
  const [first] = input.isAttachment ? [] : unknown.finish();
  if (first)
    input.report('unknown-file-type', 'It holds a tag, but is not a kind of file that is read as a note.', first.line);
}
