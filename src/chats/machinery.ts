// Accounts for the tags that are not published because only a log's machinery holds them.
import type { Finding } from '../common/finding.js';
import { sourceFinding } from '../files/rules.js';
import type { FileContents } from '../formats/reading/read-file.js';
import { tagKeysIn } from '../formats/reading/tag-tally.js';
import type { SourceLog } from '../formats/types.js';

const MESSAGE =
  'A tag appears only in machinery, such as tool traffic, thinking or a subagent, so it is not published.';

/** Remembered, because `serve` asks again after every change. */
const keysShown = new WeakMap<SourceLog, string[]>();

/** One finding for each tag that no visible text anywhere holds, at the first place where it was seen. */
export function machineryFindings(files: [path: string, FileContents][]): Finding[] {
  if (!files.some(([, contents]) => logsTagItDoesNotShow(contents))) return [];
  const accountedFor = new Set(files.flatMap(([, { logs }]) => logs.flatMap(keysShownIn)));
  const findings: Finding[] = [];
  for (const [path, { loggedTags }] of files) {
    for (const [key, line] of loggedTags) {
      if (!accountedFor.has(key)) findings.push(sourceFinding('machinery-tag', MESSAGE, { path, line }));
      accountedFor.add(key);
    }
  }
  return findings;
}

/** Most logged tags are shown in their own log too, and then the other logs need not be parsed. */
function logsTagItDoesNotShow({ loggedTags, logs }: FileContents): boolean {
  const shown = new Set(loggedTags.length > 0 ? logs.flatMap(keysShownIn) : []);
  return loggedTags.some(([key]) => !shown.has(key));
}

function keysShownIn(log: SourceLog): string[] {
  const keys = keysShown.get(log) ?? log.messages.flatMap(({ text }) => tagKeysIn(text).map(({ key }) => key));
  keysShown.set(log, keys);
  return keys;
}
