import type { FirstCommits } from '../../files/git.js';
import { recordNameOf } from '../../files/record-names.js';
import { timeOf } from '../shared/time.js';
import type { SourceLog } from '../types.js';

const DATED_NAME = /^(?:19|20)\d\d-?\d\d-?\d\d/;

/** Gives a record the time of its first commit, if neither its text nor its file's name has a date. */
export async function dateByFirstCommit({ document, file, messages }: SourceLog, commits: FirstCommits): Promise<void> {
  const { record } = document ?? {};
  if (!record || record.date || record.dateDoubt || DATED_NAME.test(recordNameOf(file.path))) return;
  for (const message of messages) message.time = timeOf(await commits.of(file.path));
}
