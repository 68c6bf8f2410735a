import type { Finding } from '../finding.js';
import { conversationsOf } from './conversations.js';
import { byText } from './lists.js';
import type { Memory } from './memory.js';
import { readFiles } from './read-files.js';
import { NOTHING } from './reading.js';
import { findRelatives, type ReadFile } from './relatives.js';
import { sourceFinding } from './rules.js';
import type { ReadOptions, Sources } from './types.js';
import type { Walk } from './walk.js';

/** Reads the files that `memory` does not know as they are now, and leaves it holding exactly the files walked. */
export async function gather(
  { files, findings }: Walk,
  memory: Memory,
  onProgress: ReadOptions['onProgress'],
): Promise<{ sources: Sources; hasLearnt: boolean }> {
  const stale = files.filter(({ path, stamp }) => memory.get(path)?.stamp !== stamp);
  const outcomes = await readFiles(stale, (count) => onProgress?.(files.length - stale.length + count, files.length));
  for (const [index, { path, stamp }] of stale.entries()) {
    const outcome = outcomes[index] ?? NOTHING;
    // A file may be unreadable for a passing reason, which leaves no trace in its stamp.
    const hasFailed = outcome.findings?.some(({ rule }) => rule === 'unreadable-file' || rule === 'file-vanished');
    memory.set(path, { stamp: hasFailed ? Number.NaN : stamp, outcome });
  }
  const hasForgotten = forgetAllBut(files, memory);

  const read = files.flatMap((file) => {
    const outcome = memory.get(file.path)?.outcome;
    return outcome && outcome !== NOTHING ? [{ file, outcome }] : [];
  });
  const tagged = read.flatMap(({ outcome }) => outcome.transcripts ?? []);
  const { relatives, wasRead } = await findRelatives(tagged, read);
  const allFindings = [...findings, ...read.flatMap(({ outcome }) => outcome.findings ?? []), ...machineryTags(read)];
  const sources: Sources = {
    conversations: conversationsOf([...tagged, ...relatives]),
    collectedFiles: read.filter(({ outcome }) => outcome.isCollected).map(({ file }) => file.path),
    findings: byText(allFindings, ({ path }) => path ?? ''),
    filesRead: files.length,
    bytesRead: files.reduce((sum, { size }) => sum + size, 0),
  };
  return { sources, hasLearnt: stale.length > 0 || hasForgotten || wasRead };
}

function forgetAllBut(files: Walk['files'], memory: Memory): boolean {
  if (memory.size === files.length) return false;
  const paths = new Set(files.map(({ path }) => path));
  for (const path of memory.keys()) if (!paths.has(path)) memory.delete(path);
  return true;
}

/** One finding for each tag that no visible text anywhere holds, at the first place where it was seen. */
function machineryTags(read: ReadFile[]): Finding[] {
  const accountedFor = new Set(read.flatMap(({ outcome }) => outcome.tagsShown ?? []));
  const message =
    'A tag appears only in machinery, such as tool traffic, thinking or a subagent, so it is not published.';
  const findings: Finding[] = [];
  for (const { file, outcome } of read) {
    for (const [key, line] of outcome.tagsLogged ?? []) {
      if (!accountedFor.has(key)) findings.push(sourceFinding('machinery-tag', message, { path: file.path, line }));
      accountedFor.add(key);
    }
  }
  return findings;
}
