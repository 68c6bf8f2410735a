import { statSync } from 'node:fs';
import { candidatesAmong } from '../../archive/extract/decision-records.js';
import { exampleSigns } from '../../archive/extract/examples.js';
import { stepsBelowSource } from '../../archive/extract/paths.js';
import { parsedOf } from '../../chats/parsed.js';
import { read } from '../../chats/read.js';
import { readEveryChat } from '../../chats/read-every-chat.js';
import type { Conversation, Message } from '../../chats/types.js';
import { attempt } from '../../common/errors.js';
import { settleRecords } from '../../formats/decision-record/folders.js';

/** Which of some files are chats, which are notes with a tag, and which are decision records. */
export async function rawFilesAmong(
  paths: string[],
  root: string,
): Promise<Record<'chats' | 'tagged' | 'records', Set<string>>> {
  const files = paths.map((path) => ({
    path,
    isNamed: false,
    isOldCopy: false,
    size: attempt(() => statSync(path).size) ?? 0,
    stamp: Number.NaN,
  }));
  const found = { files, folders: [], findings: [], excluded: [], usedGlobs: [], configuredFolders: [] };
  const { conversations } = (await read(found, { paths, root, exclude: [], records: ['adr'], cache: false })).sources;
  const pathsOf = (some: Conversation[]) =>
    new Set(some.flatMap(({ messages }) => messages.map(({ origin }) => origin.path)));
  return {
    chats: pathsOf(await readEveryChat(files, {})),
    tagged: pathsOf(conversations.filter(({ messages }) => messages.some((message) => hasRealTag(message, root)))),
    records: pathsOf(settleRecords(candidatesAmong(conversations)).map(({ conversation }) => conversation)),
  };
}

/** A README that only shows a tag is meant to be committed. */
function hasRealTag(message: Message, root: string): boolean {
  const parsed = parsedOf(message);
  const signs = exampleSigns({ message, parsed, steps: stepsBelowSource(message.origin, [root]) });
  return parsed.tags.some((tag, index) => !signs[index] || tag.withheld);
}
