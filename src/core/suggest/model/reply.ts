// Reads a model's reply, and trusts none of it.
import { stripVTControlCharacters } from 'node:util';
import { z } from 'zod';
import { parseJson } from '../../../common/json.js';
import { shortened } from '../../../common/wording.js';
import type { Proposal } from '../../../store/answers.js';
import type { Portion, SentMessage } from './portions.js';
import { howQuoted, wordsOf } from './quotes.js';
import type { Recorded } from './standing.js';

const LIST_START = /"decisions"\s*:\s*(?=\[)/g;
const STRING_OR_BRACKET = /"(?:[^"\\]|\\.)*"|[[\]]/gs;
const MAX_KEYWORDS = 6;

const line = (limit: number) =>
  z.string().transform((text) =>
    shortened(
      text
        .replaceAll('＠', '@')
        .replace(/[\s\p{Cc}]+/gu, ' ')
        .trim(),
      limit,
    ),
  );
/** A fault in a key that may be left out does not cost the decision. */
const optional = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);

const decisionSchema = z.object({
  headline: line(300).refine((text) => /[\p{L}\p{N}]/u.test(text)),
  quote: z.string(),
  context: optional(line(1000)),
  message: optional(z.coerce.number()),
  keywords: optional(z.array(line(40))),
  supersedes: optional(line(100)),
});

export interface Checked {
  proposals: Proposal[];
  /** Those that quote no message, or lack a headline. */
  dropped: number;
  /** Those that only repeat what is recorded. */
  retold: number;
}

/** The last list of decisions in a command's output. Any before it is a draft. Undefined when there is none. */
export function decisionsIn(output: string): unknown[] | undefined {
  const text = stripVTControlCharacters(output);
  for (const { 0: key, index } of [...text.matchAll(LIST_START)].reverse()) {
    const list = parseJson(listAt(text.slice(index + key.length)));
    if (Array.isArray(list)) return list;
  }
  return undefined;
}

function listAt(text: string): string {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(STRING_OR_BRACKET)) {
    if (token === '[') depth++;
    if (token === ']' && --depth === 0) return text.slice(0, index + 1);
  }
  return '';
}

/** @param recorded All of the portion's project. */
export function checkDecisions(decisions: unknown[], portion: Portion, recorded: Recorded[]): Checked {
  const sent = [...portion.leadIn, ...portion.messages];
  const known = new Map<string, Recorded | null>(
    recorded.filter(({ stands }) => stands).map((one) => [wordsOf(one.headline), one]),
  );
  const checked: Checked = { proposals: [], dropped: 0, retold: 0 };
  for (const given of decisions) {
    const decision = decisionSchema.safeParse(given).data;
    const message = decision && quotedMessage(decision.quote, decision.message, sent);
    if (!message) {
      checked.dropped++;
      continue;
    }
    const { headline, context, keywords = [], quote } = decision;
    const same = known.get(wordsOf(headline));
    known.set(wordsOf(headline), null);
    if (same !== undefined && !(same?.lacksContext && context)) {
      checked.retold++;
      continue;
    }
    const before = sent[sent.indexOf(message) - 1];
    checked.proposals.push({
      message: message.key,
      basis: before?.source.id === message.source.parent ? before?.key : undefined,
      quote: line(500).parse(quote),
      headline,
      context,
      keywords: keywords.slice(0, MAX_KEYWORDS),
      ...(same ? { explains: same.id } : { supersedes: recorded.find(({ id }) => id === decision.supersedes)?.id }),
    });
  }
  return checked;
}

/** The number only chooses among the messages that hold the quotation. Without it, a few words must be all of one. */
function quotedMessage(quote: string, number: number | undefined, sent: SentMessage[]): SentMessage | undefined {
  const holding = sent.flatMap((message) => {
    const how = howQuoted(quote, message.text);
    return how ? { message, how } : [];
  });
  const proven = holding.filter(({ how }) => how !== 'short');
  const chosen =
    holding.find(({ message }) => message.number === number) ??
    proven.find(({ message }) => message.source.role === 'user') ??
    proven[0];
  return chosen?.message;
}
