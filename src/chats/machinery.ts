// Accounts for the tags that are not published because only a log's machinery holds them.
import type { Finding } from '../common/finding.js';
import { groupBy } from '../common/group.js';
import { sourceFinding } from '../files/rules.js';
import type { FileContents } from '../formats/reading/read-file.js';
import { tagKeysIn } from '../formats/reading/tag-tally.js';
import { mayHoldTag } from '../formats/shared/messages.js';
import type { LogMessage } from '../formats/types.js';

const MESSAGE =
  'A tag appears only in machinery, such as tool traffic, thinking or a subagent, so it is not published.';

/** Remembered, because `serve` asks again after every change. */
const keysShown = new WeakMap<LogMessage, string[]>();

/** One finding for each tag that no visible text anywhere holds, at the first place where it was seen. */
export function machineryFindings(files: [path: string, FileContents][]): Finding[] {
  const logged = files.flatMap(([path, { loggedTags }]) => loggedTags.map((place) => ({ ...place, path })));
  if (logged.length === 0) return [];
  const tagged = files.flatMap(([, { logs }]) => logs.flatMap(({ messages }) => messages.filter(mayHoldTag)));
  return [...groupBy(logged, ({ key }) => key).values()].flatMap(([{ key, word, path, line }]) => {
    const isShown = tagged.some((message) => message.text.includes(word) && keysShownIn(message).includes(key));
    return isShown ? [] : sourceFinding('machinery-tag', MESSAGE, { path, line });
  });
}

function keysShownIn(message: LogMessage): string[] {
  const keys = keysShown.get(message) ?? tagKeysIn(message.text).map(({ key }) => key);
  keysShown.set(message, keys);
  return keys;
}
