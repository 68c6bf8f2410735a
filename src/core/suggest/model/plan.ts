import { readEveryChat } from '../../../chats/read-every-chat.js';
import type { Finding } from '../../../common/finding.js';
import type { Settings } from '../../../config/settings.js';
import { readAnswers } from '../../../store/answers.js';
import { checkRulesHold } from '../../publishing/guard.js';
import { snapshotFrom } from '../../snapshot.js';
import { readSources } from '../../sources.js';
import { openTalkOf } from '../../talk.js';
import { candidatesIn } from '../candidates.js';
import { suggestionsAmong } from '../suggestions.js';
import type { Candidate } from '../types.js';
import { type Portion, portionsOf } from './portions.js';
import { promptFor } from './prompt.js';
import { inProjectOf, mostRelevant, type Recorded, recordedFrom } from './standing.js';

/** A chat that has failed this often waits until last, so that it cannot block the others for ever. */
const MAX_FAILURES = 2;

/** What would be sent. */
export interface Plan {
  portions: Portion[];
  /** It grows with each answer. */
  recorded: Recorded[];
  chats: number;
  /** Of all the prompts, before any answer has added to them. */
  characters: number;
  /** The chats that may be sent, whether or not they were already. */
  openChats: number;
  /** Of the chats as they were read for this plan, with all the answers so far. */
  candidates(): Candidate[];
}

export async function planPrompts(settings: Settings, onFinding: (finding: Finding) => void): Promise<Plan> {
  const sources = await readSources(settings);
  const chats = await readEveryChat(sources.found.files, settings, onFinding);
  const talk = await openTalkOf(chats, sources, settings, ({ kept }) => kept);
  checkRulesHold(talk.check());

  // What stands in a project does not depend on the dates that this run reads.
  const shown = await snapshotFrom(sources, { ...settings, since: undefined, until: undefined }, 'none');
  const candidates = () => candidatesIn(chats, sources.found, settings);
  const proposed = candidates().filter(({ answerKey, explains }) => answerKey && !explains);
  const { list } = await suggestionsAmong(proposed, shown);
  const recorded = [
    ...shown.trail.savepoints.filter(({ abandoned }) => !abandoned).map((one) => recordedFrom(one, false)),
    ...list.toReversed().map(({ savepoint }) => recordedFrom(savepoint, true)),
  ];

  const { answers, failures } = readAnswers(settings.root);
  const all = portionsOf(
    talk.chats,
    answers.flatMap(({ read }) => read),
  );
  const hasFailed = ({ messages }: Portion) => failures.filter((key) => key === messages[0].key).length >= MAX_FAILURES;
  const stubborn = new Set(all.filter(hasFailed).map(({ chat }) => chat));
  const portions = all.toSorted((a, b) => Number(stubborn.has(a.chat)) - Number(stubborn.has(b.chat)));
  return {
    portions,
    recorded,
    chats: new Set(portions.map(({ chat }) => chat)).size,
    characters: portions.reduce((sum, portion) => sum + promptWith(recorded, portion).length, 0),
    openChats: talk.chats.length,
    candidates,
  };
}

export function promptWith(recorded: Recorded[], portion: Portion): string {
  return promptFor(portion, mostRelevant(inProjectOf(portion, recorded), portion));
}
