// Takes entries out of a collected file and puts them back. The unit is a savepoint, or a conversation with its messages.
import { digest } from '../../common/digest.js';
import { groupBy } from '../../common/group.js';
import type { Original, Originals } from '../../store/originals.js';
import { CONTEXT_LEVELS, type ContextLevel } from '../settings.js';
import { joinEntries } from './join.js';
import { type Collected, type CollectedLine, lineSchema } from './schema.js';

type Placed = { entry: CollectedLine; line: number };

export interface Restored extends Collected {
  /** The keys whose originals this machine lacks. */
  foreignKeys: string[];
  /** The savepoints that a flag took out. */
  withheldByFlag: Set<string>;
  /** An entry is not as it was left when something was taken out of it. */
  isMergedBack: boolean;
  /** The lowest context level that was chosen when something was taken out. */
  chosenLevel: ContextLevel;
}

export function withOriginals(file: Collected, entries: Placed[], originals?: Originals): Restored {
  const found: (Original & { entries: Placed[] })[] = [];
  const foreignKeys: string[] = [];
  const keys = new Set(file.stored);
  for (const key of keys) {
    const original = originals?.get(key);
    if (!original) foreignKeys.push(key);
    // An earlier original has more in it, so it comes first.
    else found.unshift({ ...original, entries: entriesIn(original.text) });
    for (const earlier of original?.earlier ?? []) keys.add(earlier);
  }
  const restored = found.flatMap((original) => original.entries);
  const titles = new Map(
    restored.flatMap(({ entry }) => (entry.type === 'conversation' && entry.title ? [[entry.id, entry.title]] : [])),
  );
  const joined =
    restored.length > 0
      ? joinEntries([...restored, ...entries], () => new Error('A stored message is out of place.'))
      : file;
  const lineOf = new Map(entries.map(({ entry, line }) => [entry.id, line]));

  return {
    ...file,
    savepoints: joined.savepoints.map(({ savepoint, line }) => ({ savepoint, line: lineOf.get(savepoint.id) ?? line })),
    conversations: joined.conversations.map(({ conversation, line }) => ({
      conversation: { ...conversation, title: titles.get(conversation.id) ?? conversation.title },
      line,
    })),
    foreignKeys,
    isMergedBack: isMergedBack(file.stored, entries),
    withheldByFlag: new Set(
      found.flatMap((original) => (original.waitsForCollect ? original.entries.map(({ entry }) => entry.id) : [])),
    ),
    chosenLevel: CONTEXT_LEVELS.find((level) => found.some(({ context }) => context === level)) ?? 'full',
  };
}

/** A key says what remained of its unit. */
function isMergedBack(keys: string[], entries: Placed[]): boolean {
  const byUnit = groupBy(keys, unitOfKey);
  const keyed =
    keys.length > 0 ? entries.map(({ entry }) => entry).filter((one) => byUnit.has(digest(unitIdOf(one)))) : [];
  return [...unitsOf(keyed)].some(
    ([unit, { lines }]) => !byUnit.get(unit)?.some((key) => key.startsWith(stemOf(unit, lines))),
  );
}

export interface Versions {
  /** The file's entries as they are, as they are to be, and as they would be with nothing taken out. */
  before: Restored;
  published: CollectedLine[];
  whole: CollectedLine[];
  context: ContextLevel;
  /** Why a savepoint is not published. */
  reasonOf(id: string): string | undefined;
}

/** Adds to the originals each unit that is published with less in it, or not at all. Gives the keys for the header. */
export function takeOut({ before, published, whole, context, reasonOf }: Versions, originals: Originals): string[] {
  const [publishedUnits, wholeUnits] = [unitsOf(published), unitsOf(whole)];
  const linesBefore = new Set(before.lines);
  const foreign = groupBy(before.foreignKeys, unitOfKey);
  const keys: string[] = [];

  for (const [unit, { id, lines }] of wholeUnits) {
    const remaining = publishedUnits.get(unit)?.lines ?? [];
    const others: string[] = foreign.get(unit) ?? [];
    foreign.delete(unit);
    const isAsBefore = remaining.every((line) => linesBefore.has(line));
    if (remaining.join() === lines.join()) {
      // Once this machine has rewritten it from its source, another machine's original is out of date.
      if (isAsBefore) keys.push(...others);
      continue;
    }
    const reason = reasonOf(id);
    const stem = stemOf(unit, remaining, reason);
    if (others.some((key) => key.startsWith(stem))) keys.push(...others);
    else {
      const flag = reason === 'flag' && { waitsForCollect: true as const };
      keys.push(
        originals.add(stem, () => ({
          text: lines.join('\n'),
          context,
          ...flag,
          ...(others.length > 0 && { earlier: others }),
        })),
      );
    }
  }
  return [...keys, ...[...foreign.values()].flat()].sort();
}

function unitsOf(entries: CollectedLine[]): Map<string, { id: string; lines: string[] }> {
  const units = groupBy(entries, unitIdOf);
  return new Map([...units].map(([id, own]) => [digest(id), { id, lines: own.map((entry) => JSON.stringify(entry)) }]));
}

function unitIdOf(entry: CollectedLine): string {
  return entry.type === 'message' ? entry.conversation : entry.id;
}

function stemOf(unit: string, remaining: string[], reason = ''): string {
  return `${unit}-${digest(reason, ...remaining).slice(0, 6)}`;
}

function unitOfKey(key: string): string {
  return key.slice(0, key.indexOf('-'));
}

/** They stand at the header, which holds their key. */
function entriesIn(text: string): Placed[] {
  return text.split('\n').map((line) => ({ entry: lineSchema.parse(JSON.parse(line)), line: 1 }));
}
