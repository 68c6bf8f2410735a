import { statSync } from 'node:fs';
import { read } from '../../chats/read.js';
import { readEveryChat } from '../../chats/read-every-chat.js';
import type { Conversation } from '../../chats/types.js';
import { attempt } from '../../common/errors.js';
import { readTags } from '../../tags/read-tags.js';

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
  const found = { files, findings: [], excluded: [], usedGlobs: [], configuredFolders: [] };
  const { conversations } = (await read(found, { paths, root, exclude: [], records: ['adr'], cache: false })).sources;
  const pathsOf = (some: Conversation[]) =>
    new Set(some.flatMap(({ messages }) => messages.map(({ origin }) => origin.path)));
  return {
    chats: pathsOf(await readEveryChat(files, {})),
    tagged: pathsOf(
      conversations.filter(({ messages }) => messages.some(({ text }) => readTags(text).tags.length > 0)),
    ),
    records: pathsOf(conversations.filter(({ record }) => record)),
  };
}
