import { DisjointSets } from '../common/disjoint-sets.js';
import { groupBy } from '../common/group.js';
import { byText } from '../common/order.js';
import { isUnique, shownText } from '../formats/shared/messages.js';
import type { LogMessage, SourceLog } from '../formats/types.js';
import { wordsForIds } from '../migrations/first-words.js';
import { isRegenerated, isSavedAgain } from './regenerated.js';

/**
 * Groups the logs that are parts or copies of one conversation. Each group is in the order given.
 * @param areBranches Whether two logs that open alike and then differ are one conversation all the same.
 */
export function groupLogs(logs: SourceLog[], areBranches = isRegenerated): SourceLog[][] {
  const groups = new DisjointSets<SourceLog>();
  const chats = logs.filter(({ messages }) => messages[0]?.role !== 'note');
  for (const sameFormat of groupBy(chats, ({ format, document }) => (document ? null : format)).values()) {
    if (sameFormat.length === 1) continue;
    joinByIds(sameFormat, groups);
    joinByOpening(sameFormat, groups, areBranches);
  }
  return [...groupBy(logs, (log) => groups.headOf(log)).values()];
}

function joinByIds(logs: SourceLog[], groups: DisjointSets<SourceLog>): void {
  const holders = new Map<string, { log: SourceLog; message?: LogMessage }>();
  for (const log of logs) {
    for (const key of log.aliases ?? []) holders.set(key, { log });
    for (const message of log.messages) {
      if (!isUnique(message.id)) continue;
      const holder = holders.get(message.id);
      if (!holder) holders.set(message.id, { log, message });
      else if (holder.message && isSameMessage(holder.message, message)) groups.join(holder.log, log);
    }
  }
  for (const log of logs) {
    for (const key of log.continues ?? []) groups.join(holders.get(key)?.log ?? log, log);
  }
}

/** Only shown messages count, since some tools give every chat the same hidden root. One may be the other, continued. */
function isSameMessage(a: LogMessage, b: LogMessage): boolean {
  const [one, other] = [a, b].map((message) => wordsForIds(message) || shownText(message)) as [string, string];
  return a.role !== null && a.role === b.role && (one.startsWith(other) || other.startsWith(one));
}

/** With ids like `u1`, or none, logs are related when they open alike and no id means two things. */
function joinByOpening(logs: SourceLog[], groups: DisjointSets<SourceLog>, areBranches: typeof isRegenerated): void {
  for (const [opening, alike] of groupBy(logs, openingOf)) {
    if (opening === null || alike.length === 1) continue;
    // In this order, a log is next to the longer log that it grew into.
    const sorted = byText(alike, ({ messages }) => messages.map(wordsForIds).join('\0'));
    let texts = new Map<string, string>();
    for (const [index, log] of sorted.entries()) {
      const agrees = log.messages.every(
        (message) => (texts.get(message.id) ?? wordsForIds(message)) === wordsForIds(message),
      );
      const before = sorted[index - 1] ?? log;
      const isCopy = agrees || isSavedAgain(before, log);
      if (isCopy || areBranches(before, log)) groups.join(before, log);
      if (!isCopy) texts = new Map();
      for (const message of log.messages) texts.set(message.id, wordsForIds(message));
    }
  }
}

function openingOf({ messages }: SourceLog): string | null {
  const first = messages.find(wordsForIds);
  return first && !isUnique(first.id) ? `${first.id} ${first.time} ${wordsForIds(first)}` : null;
}
