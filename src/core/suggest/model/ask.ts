// Sends the prompts one at a time, since each is told what the earlier ones found.
import { stripVTControlCharacters } from 'node:util';
import { attempt, TrailError } from '../../../common/errors.js';
import { displayPath } from '../../../common/paths.js';
import { counted } from '../../../common/wording.js';
import { addAnswer, type Proposal } from '../../../store/answers.js';
import { idOfMoment } from '../candidates.js';
import { type Plan, promptWith } from './plan.js';
import type { Portion } from './portions.js';
import { momentOf } from './proposed-moments.js';
import { type Checked, checkDecisions, decisionsIn } from './reply.js';
import { NOT_FOUND, type Run, runCommand } from './run-command.js';
import { inProjectOf, type Recorded } from './standing.js';

const LAST_WORDS = 600;
/** A model may lose the format now and then. This many times in a row, it will not find it again. */
const MAX_UNREADABLE = 3;

export interface Asking {
  command: string;
  seconds: number;
  root: string;
  onAnswer(done: number, portion: Portion, checked: Checked): void;
}

/** Each answer is saved as it comes. It throws when any prompt is left without one. */
export async function askModel(
  { portions, recorded }: Plan,
  { command, seconds, root, onAnswer }: Asking,
): Promise<void> {
  const failed = new Set<Portion['chat']>();
  let [answered, inARow] = [0, 0];
  let last: { run: Run; portion: Portion } | undefined;
  for (const portion of portions) {
    if (failed.has(portion.chat)) continue;
    const run = await runCommand(command, promptWith(recorded, portion), seconds);
    const decisions = run.failure ? undefined : decisionsIn(run.output);
    if (!decisions) {
      if (run.failure !== NOT_FOUND) addAnswer(root, { failed: portion.messages[0].key });
      failed.add(portion.chat);
      last = { run, portion };
      if (run.failure || answered === 0 || ++inARow === MAX_UNREADABLE) break;
      continue;
    }
    const checked = checkDecisions(decisions, portion, inProjectOf(portion, recorded));
    addAnswer(root, { read: portion.messages.map(({ key }) => key), proposals: checked.proposals });
    for (const proposal of checked.proposals) record(proposal, portion, recorded);
    inARow = 0;
    onAnswer(++answered, portion, checked);
  }
  if (last) throw failureOf(command, last.run, last.portion, portions.length - answered, answered);
}

function record(proposal: Proposal, { chat, leadIn, messages }: Portion, recorded: Recorded[]): void {
  const explained = recorded.find(({ id }) => id === proposal.explains);
  if (explained) explained.lacksContext = false;
  const quoted = [...leadIn, ...messages].find(({ key }) => key === proposal.message);
  const id = !explained && quoted && attempt(() => idOfMoment(momentOf(proposal, quoted.source)));
  if (id) recorded.push({ id, project: chat.project, headline: proposal.headline, stands: true, lacksContext: false });
}

function failureOf(command: string, run: Run, portion: Portion, left: number, answered: number): TrailError {
  const { output, errors, failure = 'answered without the JSON that was asked for' } = run;
  const words = [errors, output].map(endOf).filter(Boolean).join('\n').replace(/^/gm, '  ');
  const path = displayPath(portion.messages[0].source.origin.path);
  return new TrailError(
    `"${command}" ${failure}, on the chat in ${path}. ${words.trim() ? `Its last words:\n${words}` : 'It said nothing.'}`,
    `\n${[
      answered > 0 && `The ${counted(answered, 'answer')} so far ${answered === 1 ? 'is' : 'are'} saved.`,
      `Check that the command works by itself, and run this again to send the ${counted(left, 'prompt')} left.`,
      failure.startsWith('gave no answer') && 'A slow model needs a longer --timeout.',
    ]
      .filter(Boolean)
      .join(' ')}`,
  );
}

function endOf(text: string): string {
  const plain = stripVTControlCharacters(text).trim();
  return plain.length > LAST_WORDS ? `…${plain.slice(-LAST_WORDS).toWellFormed()}` : plain;
}
