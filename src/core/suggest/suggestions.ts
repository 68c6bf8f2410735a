import { SUGGESTED } from '../../archive/suggested.js';
import { hasWords } from '../../archive/text/parts.js';
import { linesAt } from '../../chats/origin.js';
import { attempt } from '../../common/errors.js';
import { newestFirst } from '../../common/order.js';
import { displayPath } from '../../common/paths.js';
import { readWordings } from '../../store/wordings.js';
import { lacksContext } from '../../trail/status.js';
import { previewFrom, type Snapshot } from '../snapshot.js';
import { asIfTagged } from './as-if-tagged.js';
import { withFields } from './candidates.js';
import { withoutDismissed } from './dismissed.js';
import { repeatsKeptIn } from './repeats.js';
import { saveSuggestions } from './saved.js';
import type { Candidate, Suggestions } from './types.js';

/** A field of the preview alone, by which a quotation is masked with the rest. */
const QUOTE = 'quote';
const LONGEST_QUOTE = 600;

export interface Asked {
  /** Only those whose id holds one of these, which spares the work for the others. */
  ids?: string[] | undefined;
  /** Also those that this trail's owner has dismissed or hidden. */
  withDismissed?: boolean;
}

/**
 * The open ones are also saved, so that they outlive their logs.
 * @param shown What is published now.
 */
export async function suggestionsAmong(
  candidates: Candidate[],
  shown: Snapshot,
  { ids, withDismissed }: Asked = {},
): Promise<Suggestions> {
  const asked = withDismissed ? { ...shown, settings: { ...shown.settings, dismissed: [] } } : shown;
  const wordings = readWordings(shown.settings.root);
  const repeatsKept = repeatsKeptIn(shown.trail);
  const open = withoutDismissed(candidates, asked.settings)
    .filter(({ id }) => ids?.some((part) => id.includes(part.toLowerCase())) ?? true)
    .filter(isOpenIn(shown))
    // One that was kept and is not shown is withheld.
    .filter(({ id }) => withDismissed || !shown.settings.keep.includes(id))
    .filter((candidate) => !repeatsKept(candidate))
    .map((candidate) => withFields(candidate, wordings[candidate.id] ?? {}));
  const quoted = open.flatMap((one) => attempt(() => withFields(one, { [QUOTE]: quoteOf(one) })) ?? one);
  const { sources, settings } = asIfTagged(quoted, asked);
  const snapshot = await previewFrom(sources, settings, 'excerpt');

  const list = open.flatMap((candidate) => {
    const savepoint = snapshot.trail.byId.get(candidate.id);
    if (!savepoint || !restsOnOpenTalk(candidate, snapshot)) return [];
    const { message, sentence } = candidate;
    const [line = null] = linesAt(message, [sentence.start]);
    const { [QUOTE]: quote = '', [SUGGESTED]: reason = '' } = savepoint.extra;
    return [{ savepoint, reason, quote, candidate, path: displayPath(message.origin.path), line }];
  });
  const order = new Map(newestFirst(snapshot.trail.savepoints).map((savepoint, index) => [savepoint, index]));
  list.sort((a, b) => (order.get(a.savepoint) ?? 0) - (order.get(b.savepoint) ?? 0));
  if (!withDismissed) await saveSuggestions({ snapshot, list }, shown);
  return { snapshot, list };
}

function isOpenIn({ trail }: Snapshot): (candidate: Candidate) => boolean {
  return ({ id, explains }) => {
    const target = trail.byId.get(explains ?? '');
    return explains ? target !== undefined && lacksContext(target) : !trail.byId.has(id);
  };
}

/** A quotation that is cut could end in half a secret, which no mask would know. */
function quoteOf({ quote, message, sentence }: Candidate): string {
  const words = quote ?? message.text.slice(sentence.start, sentence.end);
  return words.length <= LONGEST_QUOTE ? words : '';
}

/** Words that a withheld savepoint nearby keeps out of the excerpt must not come out as a headline. */
function restsOnOpenTalk({ id, message, basis = message }: Candidate, { archive }: Snapshot): boolean {
  const excerpt = archive.excerpts.get(id)?.messages ?? [];
  return [message, basis].every((needed) => excerpt.some((one) => one.id === needed.id && hasWords(one.parts)));
}
