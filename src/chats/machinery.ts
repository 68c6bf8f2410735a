// Accounts for the tags that are not published because only a log's machinery holds them.
import type { Finding } from '../common/finding.js';
import { groupBy } from '../common/group.js';
import { IN_TOOL_FILE, sourceFinding } from '../files/rules.js';
import type { FileContents } from '../formats/reading/read-file.js';
import { keyOf } from '../formats/reading/tag-tally.js';

const MESSAGE =
  'A tag appears only in machinery, such as tool traffic, thinking or a subagent, so it is not published.';

/** One finding for each tag that no visible text anywhere holds, at the first place where it was seen. */
export function machineryFindings(files: [path: string, FileContents][]): Finding[] {
  const logged = files.flatMap(([path, { loggedTags }]) => loggedTags.map((place) => ({ ...place, path })));
  if (logged.length === 0) return [];
  const messages = files.flatMap(([, { logs }]) => logs.flatMap((log) => log.messages));
  const shown = new Set(messages.flatMap(({ parsed }) => parsed?.tags.map(keyOf) ?? []));
  return [...groupBy(logged, ({ key }) => key).values()]
    .filter(([{ key }]) => !shown.has(key))
    .map(([{ path, line, isInToolFile }]) =>
      sourceFinding('machinery-tag', isInToolFile ? IN_TOOL_FILE : MESSAGE, { path, line }),
    );
}
