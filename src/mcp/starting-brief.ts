import { withoutLiveTags } from '../common/markdown-text.js';
import type { Settings } from '../config/settings.js';
import { fittedBrief } from '../core/assistant/fitted-brief.js';
import { ownPartOf, withJoinedTrail } from '../core/assistant/scope.js';
import { projectOfWorkingFolder } from '../core/brief.js';
import { checkRulesHold } from '../core/publishing/guard.js';
import { readSnapshot } from '../core/snapshot.js';
import { PAGE_BYTES, QUOTE_NOTICE, quoted } from './quoting.js';

const OPENING = `This is where the project's decisions stand. get_savepoint gives the talk behind any of them. ${QUOTE_NOTICE}`;

/**
 * What an assistant is told as a chat begins. Undefined when its project has no savepoints.
 * @param answer Puts the text into the form that the assistant reads.
 */
export async function startingBrief(settings: Settings, answer: (text: string) => string): Promise<string | undefined> {
  const read = (one: Settings) => readSnapshot({ ...one, threads: false }, 'headlines');
  const whole = await read(withJoinedTrail(settings));
  checkRulesHold(whole.archive.findings);
  const snapshot = await ownPartOf(whole, read);
  const [only, another] = snapshot.trail.projects.values();
  const project = projectOfWorkingFolder(snapshot) ?? (another ? undefined : only);
  const asSent = (brief: string) => answer(withoutLiveTags(`${OPENING}\n\n${quoted(brief)}`));
  return project && fittedBrief(snapshot, project, { bytes: PAGE_BYTES }, asSent);
}
