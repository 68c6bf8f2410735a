// A savepoint that an assistant added is in a note, and the talk behind it is in the log that holds the call.
import type { Conversation } from '../../chats/types.js';
import { groupBy } from '../../common/group.js';
import { headlineKey } from '../../formats/reading/add-calls.js';
import type { Extracted, Occurrence } from '../internal-types.js';
import { staysPrivate } from '../projects.js';
import type { ReadingSettings } from '../settings.js';
import { untagged } from './occurrences.js';

const SECOND = 1000;
const DAY = 86_400_000;

type Call = NonNullable<Conversation['calls']>[number] & { chat: Conversation };

/** Gives each such savepoint a second occurrence, which stands at the end of the message before its call. */
export function addCallsTo(
  { occurrences, conversations }: Extracted,
  chats: Conversation[],
  settings: ReadingSettings,
): void {
  const all = chats.flatMap((chat) => chat.calls?.map((call) => ({ ...call, chat })) ?? []);
  if (all.length === 0) return;
  const calls = groupBy(all, ({ headline }) => headline);
  const parsed = new Map(conversations.map((conversation) => [conversation.id, conversation]));

  const inNotes = occurrences.filter(({ depth }) => depth === null);
  const headlines = new Set(inNotes.map(({ record }) => headlineKey(record.headline)));
  const unclaimed = all.filter(({ headline }) => !headlines.has(headline));

  for (const [added] of groupBy(inNotes, ({ id }) => id).values()) {
    const named = calls.get(headlineKey(added.record.headline));
    // Its owner may have corrected the headline in the note.
    const call = named ? callOf(added, named) : unclaimed.find((one) => wasAddedDuring(one, added));
    const message = call?.chat.messages.find(({ id }) => id === call.message);
    const place = parsed.get(call?.chat.id ?? '')?.messages.find(({ id }) => id === message?.id);
    if (!call || !message || !place) continue;
    const own = untagged(call.chat, message);
    // The savepoint was added to be kept, and only its talk is private.
    if (own.isPrivate || staysPrivate(own, settings)) continue;
    const parts = place.parts ?? [];
    const ordinal = parts.filter((part) => 'savepoint' in part).length;
    occurrences.push({
      ...added,
      ...own,
      ...{ place: { path: call.path, line: call.line }, url: null, depth: place.depth, ordinal, isCall: true },
      ...{ isPrivate: added.isPrivate, exampleSign: added.exampleSign },
    });
    place.parts = [...parts, { text: '\n\n' }, { savepoint: added.id }];
  }
}

/** The same words may have been added on another day, or elsewhere. A result that names its id settles that. */
function callOf({ id, record: { timestamp } }: Occurrence, calls: Call[]): Call | undefined {
  const distance = ({ time }: Call) => (time === null ? DAY : Math.abs(time - Date.parse(timestamp ?? '')));
  const confirmed = calls.filter(({ ids }) => ids.includes(id));
  const likely =
    confirmed.length > 0 ? confirmed : calls.filter((call) => distance(call) <= DAY || call.ids.length === 0);
  return likely.toSorted((a, b) => distance(a) - distance(b))[0];
}

/** A tag's time is cut to the second. */
function wasAddedDuring({ time, answered }: Call, { record }: Occurrence): boolean {
  const added = Date.parse(record.timestamp ?? '');
  return Boolean(time && answered && time - SECOND < added && added <= answered);
}
