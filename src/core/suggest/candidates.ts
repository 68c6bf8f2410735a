import { FIXED_ID } from '../../archive/ids.js';
import type { FoundInTrail } from '../../archive/settings.js';
import { SUGGESTED } from '../../archive/suggested.js';
import { readEveryChat } from '../../chats/read-every-chat.js';
import type { Conversation } from '../../chats/types.js';
import { attempt } from '../../common/errors.js';
import type { Finding } from '../../common/finding.js';
import { groupBy } from '../../common/group.js';
import type { Settings } from '../../config/settings.js';
import { readAnswers } from '../../store/answers.js';
import { readWordings } from '../../store/wordings.js';
import { readTags } from '../../tags/read-tags.js';
import { idOf, newRecord, type TagFields, tagFor } from '../add/new-tag.js';
import { findSources } from '../sources.js';
import { proposedMoments } from './model/proposed-moments.js';
import { momentsIn } from './rules/moments.js';
import { eraseOutdatedCopies, savedMoments } from './saved.js';
import type { Candidate, Moment } from './types.js';

/** Words that open this many chats are a saved prompt. */
const MAX_REPEATS = 2;

export async function findCandidates(settings: Settings, onFinding?: (finding: Finding) => void): Promise<Candidate[]> {
  const found = await findSources(settings);
  return candidatesIn(await readEveryChat(found.files, settings, onFinding), found, settings);
}

/** What a model has proposed, what the rules find elsewhere, and what was saved of chats that are gone. */
export function candidatesIn(chats: Conversation[], found: FoundInTrail, settings: Settings): Candidate[] {
  const proposed = proposedMoments(chats, readAnswers(settings.root).answers);
  const taken = new Set(proposed.flatMap(({ message, basis }) => [message, basis]));
  // A model's suggestion takes the place of a rule's, unless the owner has worked on that.
  const wordings = readWordings(settings.root);
  const isReworded = (moment: Moment) => (attempt(() => idOfMoment(moment)) ?? '') in wordings;
  const byRule = chats.flatMap((conversation) => momentsIn(conversation).map((one) => ({ ...one, conversation })));
  const distinct = [...groupBy(byRule, ({ headline }) => headline.toLowerCase()).values()]
    .filter((repeats) => new Set(repeats.map(({ conversation }) => conversation)).size <= MAX_REPEATS)
    .flatMap(([moment]) => (taken.has(moment.message) && !isReworded(moment) ? [] : { ...moment, isByRule: true }));
  // Words that make no tag make no suggestion, and must not cost the others.
  const candidates = [...proposed, ...distinct].flatMap(
    (one) => attempt(() => candidateOf(one, one.conversation, found)) ?? [],
  );
  eraseOutdatedCopies(chats, settings.root);
  const saved = savedMoments(chats, found, settings).map((one) => withFields({ ...one, found, tag: '' }, {}));
  return [...groupBy([...candidates, ...saved], ({ id }) => id).values()].map(([first]) => first);
}

export function candidateOf(moment: Moment, conversation: Conversation, found: FoundInTrail): Candidate {
  return { ...moment, conversation, found, tag: tagOf(moment), id: idOfMoment(moment) };
}

export function idOfMoment(moment: Omit<Moment, 'sentence'>): string {
  // A proposed context has the headline of the savepoint that it is for, and must not have its id.
  const headline = moment.explains ? `${moment.explains} ${moment.fields?.context}` : moment.headline;
  return readTags(tagOf({ ...moment, headline })).tags.map(idOf)[0] ?? '';
}

/** The same candidate with other fields in its tag. */
export function withFields(candidate: Candidate, { headline = candidate.headline, ...given }: TagFields): Candidate {
  const changed = { ...candidate, headline, fields: { ...candidate.fields, ...given, [FIXED_ID]: candidate.id } };
  return { ...changed, tag: tagOf(changed) };
}

function tagOf({ headline, fields, reason, message }: Omit<Moment, 'sentence'>): string {
  const record = newRecord(headline, { ...fields, [SUGGESTED]: reason }, new Date());
  return tagFor(fields?.timestamp ? record : { ...record, timestamp: message.time });
}
