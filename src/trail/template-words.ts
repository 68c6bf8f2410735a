import { labelOf } from '../formats/decision-record/labels.js';
import type { Savepoint } from './types.js';

/** Only the opening of a text is ever compared. */
const OPENING = 2000;
const PROSE_LABELS = [undefined, 'context', 'decision', 'consequences'];
/** A row of a table, a line with a short label, an element, the address of a link, and MADR's stock phrases. */
const NOT_OWN_WORDS =
  /^\s*\|.*|^[^\p{L}\n]*[\p{L} -]{1,25}[*_]* ?[:：].{0,80}$|<[^<>]*>|\]\([^)]*\)|https?:\S+|\b(?:chosen option|(?:good|bad|neutral), because)\b/gimu;

/** A savepoint's texts without the headings and fields of a decision record, which all records have in common. */
export function withoutTemplate(savepoint: Savepoint): Pick<Savepoint, 'context' | 'body'> {
  const { sources, context, body } = savepoint;
  if (sources[0]?.format !== 'adr') return savepoint;
  const [top = '', ...rest] = (body ?? '').slice(0, OPENING).split(/^#+ (.*)|^(.+)\n(?:={3,}|-{3,})$/m);
  const sections = rest.filter(
    (_, at) => at % 3 === 2 && PROSE_LABELS.includes(labelOf(rest[at - 2] ?? rest[at - 1] ?? '')),
  );
  return {
    context: context?.replace(/^chosen option/i, '') ?? null,
    body: [top, ...sections].join('\n').replace(NOT_OWN_WORDS, '').replace(/\s+/g, ' '),
  };
}
