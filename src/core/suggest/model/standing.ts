// What a model is told of a project's savepoints and open suggestions, so that it neither repeats nor overlooks them.
import { projectKey } from '../../../archive/projects.js';
import { shortened } from '../../../common/wording.js';
import { lacksContext, stillStands } from '../../../trail/status.js';
import type { Savepoint } from '../../../trail/types.js';
import type { Portion } from './portions.js';
import { wordsOf } from './quotes.js';

const MAX_CHARACTERS = 6000;
const LONGEST_HEADLINE = 300;

/** Its words are masked. */
export interface Recorded {
  id: string;
  project: string | null;
  headline: string;
  /** False once something has replaced it. */
  stands: boolean;
  lacksContext: boolean;
}

export function recordedFrom(savepoint: Savepoint, isSuggested: boolean): Recorded {
  const { id, project, headline } = savepoint;
  const stands = stillStands(savepoint);
  return { id, project, headline, stands, lacksContext: !isSuggested && lacksContext(savepoint) };
}

export function inProjectOf({ chat, messages }: Portion, recorded: Recorded[]): Recorded[] {
  const key = projectKey(chat.project ?? '');
  return recorded.filter(
    ({ id, project }) => projectKey(project ?? '') === key || messages.some(({ text }) => text.includes(id)),
  );
}

/** As many as fit, in their order. Those whose rarer words the talk shares are chosen first. */
export function mostRelevant(recorded: Recorded[], { messages }: Portion): Recorded[] {
  const talk = messages.map(({ text }) => text).join('\n');
  const said = new Set(wordsOf(talk).split(' '));
  const words = new Map(recorded.map((one) => [one, [...new Set(wordsOf(one.headline).split(' '))]]));
  const counts = new Map<string, number>();
  for (const word of [...words.values()].flat()) counts.set(word, (counts.get(word) ?? 0) + 1);
  const scoreOf = (one: Recorded) =>
    (words.get(one) ?? []).reduce(
      (sum, word) => sum + (said.has(word) ? 1 / (counts.get(word) ?? 1) : 0),
      talk.includes(one.id) ? 100 : 0,
    );

  let room = MAX_CHARACTERS;
  const chosen = new Set<Recorded>();
  for (const { one } of recorded
    .map((one) => ({ one, score: scoreOf(one) }))
    .reverse()
    .sort((a, b) => b.score - a.score)) {
    room -= lineOf(one).length;
    if (room >= 0) chosen.add(one);
  }
  return recorded.filter((one) => chosen.has(one));
}

export function lineOf({ id, headline, stands, lacksContext }: Recorded): string {
  const note = !stands ? ' (since replaced)' : lacksContext ? ' (has no context)' : '';
  return `- ${id}${note}: ${shortened(headline, LONGEST_HEADLINE)}`;
}
