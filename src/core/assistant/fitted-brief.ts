// A brief for a model, which has room for only so much.
import { attempt } from '../../common/errors.js';
import { shortened } from '../../common/wording.js';
import type { Project } from '../../trail/types.js';
import { type BriefOptions, writeBrief } from '../brief.js';
import type { Snapshot } from '../snapshot.js';

const TOO_MANY = '\n\nThe brief was cut, because so many decisions stand. Ask for one topic, or use search_savepoints.';

/** @param asSent The text as it will be sent, whose bytes are what must fit. */
export function fittedBrief(
  snapshot: Snapshot,
  project: Project,
  { asOf, bytes }: Pick<BriefOptions, 'asOf'> & { bytes: number },
  asSent: (brief: string) => string,
): string {
  const whole = writeBrief(snapshot, project, { asOf });
  // Where not even every id fits, the latest decisions are worth more than a list of the earliest.
  const ofLatest = (maxChars: number) => {
    const latest = { ...project, history: project.history.slice(-Math.ceil(maxChars / 150)) };
    const room = Math.max(1, maxChars - TOO_MANY.length);
    return (
      (attempt(() => writeBrief(snapshot, latest, { asOf, maxChars: room })) ?? shortened(whole, room)).trimEnd() +
      TOO_MANY
    );
  };
  for (let maxChars = bytes; ; maxChars = Math.floor(maxChars * 0.9)) {
    const brief = attempt(() => writeBrief(snapshot, project, { asOf, maxChars })) ?? ofLatest(maxChars);
    const sent = asSent(brief.trimEnd());
    if (Buffer.byteLength(sent) <= bytes || maxChars < TOO_MANY.length) return sent;
  }
}
