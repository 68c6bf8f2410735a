// Accounts for the savepoints that are left out although nothing names them.
import type { Finding } from '../../common/finding.js';
import { SAVED_TALK } from '../../store/location.js';
import type { MergedSavepoint } from '../internal-types.js';
import { finding } from '../rules.js';
import type { Reason } from '../select/select.js';

const STILL_COMMITTED: Reason[] = ['private', 'hidden', 'private-chat', 'project', 'unkept', 'withdrawn', 'excluded'];

/** These carry no savepoint's id in their `id`, and none of its words. */
export function noticesOf({ id, occurrences, correctedFrom }: MergedSavepoint, reason: Reason | undefined): Finding[] {
  const notices: Finding[] = [];
  const live = occurrences.find(({ collected }) => !collected);
  if (reason === 'hidden' && live && correctedFrom.length > 0) {
    notices.push(
      finding(
        'hidden-after-correction',
        `${id} is withheld, because it seems to be the hidden ${correctedFrom[0]} after a correction.`,
        live.place,
      ),
    );
  }
  if (reason === 'hidden' && live?.namesakeOf) {
    const message = `${id} is withheld, and has the title and date of ${live.namesakeOf}. A hide of that id covers both.`;
    notices.push(finding('hidden-namesake', message, live.place));
  }
  if (reason === 'private-chat') {
    const { place } = live ?? occurrences[0];
    notices.push(finding('private-chat', `${id} is withheld, because its chat was held in a private folder.`, place));
  }
  if (reason === 'private' && live?.format === 'adr')
    notices.push(
      finding('private-record', 'This record is marked as private or as a draft, so it is withheld.', live.place),
    );
  // What is in the store stands at the file's first line.
  const committed = occurrences
    .map((one) => (one.collected ? one : one.earlier))
    .find((copy) => Number(copy?.place.line) > 1 && !copy?.place.path?.endsWith(SAVED_TALK));
  if (committed && STILL_COMMITTED.some((one) => one === reason)) {
    const what = reason === 'withdrawn' ? 'its source no longer holds it' : 'it is now withheld';
    notices.push(
      finding(
        'withheld-after-collecting',
        `This savepoint was collected, and ${what}. It is not published.`,
        committed.place,
      ),
    );
  }
  return notices;
}
