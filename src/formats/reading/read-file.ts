import type { Finding } from '../../common/finding.js';
import { isProse, kindByName } from '../../files/kinds.js';
import { OLD_COPY } from '../../files/old-copies.js';
import { eachInput } from '../../files/open.js';
import { type Report, sourceFinding, unreadable } from '../../files/rules.js';
import type { FileOrigin, Input, RecordKind, SourceFile } from '../../files/types.js';
import { noteMisdecoded } from '../../migrations/encodings.js';
import { parseText } from '../../tags/parse-text.js';
import { formats } from '../index.js';
import { mayHoldTag } from '../shared/messages.js';
import { nameOf } from '../shared/origin.js';
import { readProse } from '../shared/prose.js';
import { withoutToolPrompts } from '../shared/tool-prompts.js';
import type { SourceLog } from '../types.js';
import type { Collector } from './collector.js';
import { readJson } from './read-json.js';
import { holdsTag, type TagPlace, TagTally } from './tag-tally.js';

/** Everything that one file on disk adds to the result. */
export interface FileContents {
  /** Those that were asked for: by default, those that may hold a savepoint. */
  logs: SourceLog[];
  /** Its chats that have no tag, if a suggestion was kept from it. */
  keptChats?: SourceLog[];
  /** The ids that its other logs may share with their relatives. */
  sharedIds: string[];
  findings: Finding[];
  /** The tags that may be only in its machinery. */
  loggedTags: TagPlace[];
  /** True for a file that `collect` wrote, which the archive reads itself. */
  isCollected: boolean;
}

const UTF16_WITHOUT_MARK = /^(?:[^\0]\0){8}|^(?:\0[^\0]){8}/;

/**
 * Reads the logs of a file that may hold a tag.
 * @param wanted Asks for others instead: the untagged logs that have one of some ids, or every chat and no note.
 */
export async function readFile(
  file: SourceFile,
  wanted?: Set<string> | 'every chat',
  records: RecordKind[] = [],
): Promise<FileContents> {
  const { path, hasKeptChat = false } = file;
  const contents: FileContents = { logs: [], sharedIds: [], findings: [], loggedTags: [], isCollected: false };
  if (hasKeptChat && !wanted) contents.keptChats = [];
  const report: Report = (rule, message, line = null) => {
    contents.findings.push(sourceFinding(rule, message, { path, line }));
  };
  const [tags, inToolFiles] = [new TagTally(), new TagTally()];

  function wants(sharedIds: string[]): boolean {
    contents.sharedIds.push(...sharedIds);
    return wanted === 'every chat' || sharedIds.some((id) => wanted?.has(id));
  }

  const collectorFor = (origin: FileOrigin, isAttachment = false): Collector => ({
    tags: isAttachment ? inToolFiles : tags,
    wants: (sharedIds) => wants(sharedIds) || contents.keptChats !== undefined,
    add(logged, { name }, sharedIds = []) {
      const linesRunOn = logged.document?.linesRunOn ?? false;
      const log = { ...logged, messages: withoutToolPrompts(logged.messages, linesRunOn) };
      for (const [index, message] of logged.messages.entries())
        if (message !== log.messages[index]) tags.addProse({ ...message, linesRunOn });
      const tagged = log.messages.filter((message) => message.role === 'note' || mayHoldTag(message));
      for (const { text } of tagged) tags.skip(text);
      const isChat = log.messages.every(({ role }) => role !== 'note');
      const isWanted = wanted === 'every chat' ? isChat : tagged.length > 0 || log.calls ? !wanted : wants(sharedIds);
      const sourceLog = { ...log, format: name, file: origin, sharedIds };
      if (!isWanted) return void contents.keptChats?.push(sourceLog);
      // The parse is kept with its message, and so is cached with its file.
      if (!log.document?.record)
        for (const message of tagged) message.parsed ??= parseText(message.text, nameOf(origin));
      contents.logs.push(sourceLog);
    },
  });

  async function readOne(input: Input): Promise<void> {
    const before = contents.logs.length;
    let badByte: Parameters<Report> | undefined;
    // One finding stands for all the bad bytes of a file.
    const noting: Report = (...problem) => {
      if (problem[0] === 'bad-byte') badByte ??= problem;
      else input.report(...problem);
    };
    await readInput({ ...input, report: noting }, collectorFor(input.file, input.isAttachment));
    const logs = contents.logs.slice(before);
    if (!badByte || logs.length === 0) return;
    input.report(...badByte);
    await noteMisdecoded(logs, input, readInput);
  }

  if (file.isHistory) {
    const { add } = collectorFor({ path, member: null, isNamed: false });
    const commits = records.includes('git') ? await (await import('../commits.js')).readCommits(path, report) : [];
    for (const commit of commits) add(commit, { name: 'git' });
    return contents;
  }

  try {
    await eachInput(file, report, async (input) => {
      if (input.kind !== 'collected' || input.isOldCopy)
        await readOne({ ...input, records, withUntagged: wanted === 'every chat' || contents.keptChats !== undefined });
      else if (!input.isPacked) contents.isCollected = true;
      else input.report('packed-collection', 'A file that collect wrote is read only when it is not compressed.');
    });
  } catch (error) {
    contents.findings.push(unreadable(path, error));
  }
  const unread = inToolFiles.finish().map((place) => ({ ...place, isInToolFile: true }));
  return { ...contents, loggedTags: [...tags.finish(), ...unread] };
}

async function readInput(input: Input, collector: Collector): Promise<void> {
  const { kind, name, head, report } = input;
  if (input.isOldCopy) return (await holdsTag(input.open())) ? report('old-copy', OLD_COPY) : undefined;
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
