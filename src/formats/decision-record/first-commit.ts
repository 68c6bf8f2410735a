import type { FirstCommits } from '../../files/git.js';
import { recordNameOf } from '../../files/record-names.js';
import { timeOf } from '../shared/time.js';
import type { SourceLog } from '../types.js';

const DATED_NAME = /^(?:19|20)\d\d-?\d\d-?\d\d/;

/** Gives a record the time of its first commit, if neither its text nor its file's name has a date. */
export async function dateByFirstCommit({ document, file, messages }: SourceLog, commits: FirstCommits): Promise<void> {
  const { record } = document ?? {};
  // A date that is not understood, or could be two days, may be far from that of the commit.
  const isInDoubt = record?.dateDoubt === 'unread' || record?.dateDoubt === 'order';
  if (!record || record.date || isInDoubt || DATED_NAME.test(recordNameOf(file.path))) return;
  for (const message of messages) message.time = timeOf(await commits.of(file.path));
}
