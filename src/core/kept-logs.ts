// The log that a suggestion was kept from has no tag. It is read all the same, since its chat may become private.
import { join } from 'node:path';
import { readCollected } from '../archive/collected/read.js';
import { KEPT_FILE } from '../archive/suggested.js';
import { digest } from '../common/digest.js';
import { attempt } from '../common/errors.js';
import { groupBy } from '../common/group.js';
import type { Settings } from '../config/settings.js';
import { recall, remember } from '../files/cache.js';
import { extensionOf, isProse, kindByName } from '../files/kinds.js';
import { filesWithAnyOf } from '../files/ripgrep.js';
import type { SourceFile } from '../files/types.js';
import { entriesOf } from '../store/entries.js';
import { Originals } from '../store/originals.js';
import { readState } from '../store/state.js';

/** Words that no log escapes and no mask has replaced. */
const PLAIN_RUN = /[\p{L}\d ,.]{16,}/gu;
const PHRASE_LENGTH = 48;
const PHRASES_FOR_A_CHAT = 3;

interface LastSearch {
  /** Digests, so that the cache holds none of the words. */
  phrases: Set<string>;
  stamps: Map<string, number>;
  hits: Set<string>;
}

/** A log that is not where the store last saw it, as after a renaming or in a clone, is looked for by its words. */
export async function markKeptLogs(files: SourceFile[], settings: Settings): Promise<void> {
  const { root } = settings;
  // The reading itself will report a damaged file.
  const kept = attempt(() => readCollected(join(root, KEPT_FILE), new Originals(root)));
  if (!kept?.savepoints.length) return;
  const byPath = new Map(files.map((file) => [file.path, file]));
  const paths = new Map(entriesOf(readState(root), 'source').map(({ key, path }) => [key, path]));
  const chats = new Map(kept.conversations.map(({ conversation }) => [conversation.id, conversation]));

  const logs: SourceFile[] = [];
  const phrases = new Set<string>();
  for (const { record, tellings } of kept.savepoints.map(({ savepoint }) => savepoint)) {
    for (const { key, conversation } of tellings) {
      const log = byPath.get(paths.get(key) ?? '');
      const parts = chats.get(conversation)?.messages.flatMap((message) => message.parts ?? []) ?? [];
      const texts = [record.headline, ...parts.flatMap((part) => ('text' in part ? part.text : []))];
      if (log) logs.push(log);
      else for (const phrase of phrasesIn(texts)) phrases.add(phrase);
    }
  }
  const found = phrases.size > 0 ? await filesWith([...phrases], files.filter(canChange), settings) : [];
  for (const file of [...logs.filter(canChange), ...found]) file.hasKeptChat = true;
}

/** An export or a database takes long to read whole, and nobody writes a mark into one. */
function canChange({ path, isOldCopy }: SourceFile): boolean {
  return !isOldCopy && (isProse(kindByName(path)) || extensionOf(path) === 'jsonl');
}

/** Several, since any one may have been edited. Many replies open alike, so each is the end of a long run. */
function phrasesIn(texts: string[]): string[] {
  const runs = texts.flatMap((text) => text.match(PLAIN_RUN) ?? []).sort((a, b) => b.length - a.length);
  const phrases = runs.map((run) => [...run].slice(-PHRASE_LENGTH).join(''));
  return [...new Set(phrases)].slice(0, PHRASES_FOR_A_CHAT);
}

/** Most such logs have expired and are never found, so no file is searched twice for the same words. */
async function filesWith(phrases: string[], files: SourceFile[], { root, paths, cache }: Settings) {
  const key = { name: ['kept logs', root, paths] };
  const last = cache ? recall<LastSearch>(key) : undefined;
  const groups = groupBy(files, ({ path, stamp }) => last?.stamps.get(path) === stamp);
  const [unchanged = [], changed = []] = [groups.get(true), groups.get(false)];
  const newPhrases = phrases.filter((phrase) => !last?.phrases.has(digest(phrase)));

  const hits = new Set([
    ...unchanged.flatMap(({ path }) => (last?.hits.has(path) ? path : [])),
    ...(await filesWithAnyOf(newPhrases, unchanged)),
    ...(await filesWithAnyOf(phrases, changed)),
  ]);
  if (cache && changed.length + newPhrases.length > 0) {
    const stamps = new Map(files.map(({ path, stamp }) => [path, stamp]));
    remember(key, { phrases: new Set(phrases.map((phrase) => digest(phrase))), stamps, hits } satisfies LastSearch);
  }
  return files.filter(({ path }) => hits.has(path));
}
