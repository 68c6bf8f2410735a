import { lineFinder } from '../markdown/margins.js';
import type { Source } from '../markdown/source.js';
import { isBlank } from '../text/lines.js';
import { GREATER_THAN, LESS_THAN, OPENER } from '../text/patterns.js';
import type { Span } from '../text/spans.js';
import { matchFrom, spanAt } from '../text/spans.js';
import { canonicalKey, isProtocolKey, KEY } from './keys.js';

/** A `<Savepoint` that is followed by something a tag could hold. */
export interface Opener extends Span {
  lineStart: number;
  quoteDepth: number;
  startsLine: boolean;
  /** True where it cannot be part of an earlier tag's text, so that no tag may run past it. */
  interrupts: boolean;
  /** The inline code around it, if any. */
  code: Span | undefined;
  /** True for inline code in the middle of a sentence. */
  isMention: boolean;
}

const NAME = new RegExp(String.raw`${OPENER}(?=[\s/|]|${GREATER_THAN}|$)`, 'gi');
const FILLER = String.raw`(?:[\s|]|&nbsp;|${GREATER_THAN})*`;
const FIRST_FIELD = new RegExp(`^${FILLER}(?:(${KEY}) ?[:=]|${LESS_THAN}(${KEY})${GREATER_THAN}|#)`, 'iu');
const BARE_START = new RegExp(String.raw`^[^\S\n]*(?:\n|$|${GREATER_THAN}[^\S\n]*(?:\n|$))`, 'i');
const BODY_START = new RegExp(String.raw`^\s*${GREATER_THAN}`, 'i');
const SENTENCE_PAIR = new RegExp(
  String.raw`^${GREATER_THAN} ?["“\p{Lu}\p{Lo}][^<\n]*(?:[.!?。"”]|#\S+) ?${LESS_THAN}/[Ss]ave[Pp]oint`,
  'u',
);
const NUMBER_START = /^ +v?\d/i;
const LOOKAHEAD = 600;

export function findOpeners(source: Source): Opener[] {
  const { text } = source;
  const lineOf = lineFinder(text, source.leaves);
  const openers: Opener[] = [];

  for (const match of text.matchAll(NAME)) {
    const start = match.index;
    const end = start + match[0].length;
    const line = lineOf(start);
    const code = spanAt(source.inlineCode, start);
    const startsLine = (code?.start ?? start) === line.contentStart;
    const shape = shapeOf(following(text, end), startsLine, /\w/.test(text.charAt(start - 1)));
    if (shape === null) continue;

    const isMention = code !== undefined && !(startsLine && isBlank(text.slice(code.end, line.end)));
    const interrupts = shape === 'block' && !code;
    openers.push({
      start,
      end,
      lineStart: line.start,
      quoteDepth: line.quoteDepth,
      startsLine,
      interrupts,
      code,
      isMention,
    });
  }
  return openers;
}

/** The start of what follows a name. A long comment or a deep margin must not push the first field out of sight. */
function following(text: string, offset: number): string {
  const filler = matchFrom(/[\s>]*/y, text, offset)?.[0] ?? '';
  const skipped = filler.replace(/[^\S\n]+/g, ' ');
  const start = offset + filler.length;
  const next = text.slice(start, start + LOOKAHEAD);
  return (skipped.slice(0, LOOKAHEAD) + next).replace(/\\(?=[_#])/g, '');
}

function shapeOf(after: string, startsLine: boolean, followsWord: boolean): 'block' | 'inline' | null {
  const field = FIRST_FIELD.exec(after);
  const hasProtocolKey = isProtocolKey(canonicalKey(field?.[1] ?? field?.[2] ?? ''));
  const isBare = BARE_START.test(after);
  const opensBody = BODY_START.test(after);

  // A type parameter, as in `List<Savepoint>`.
  if (followsWord && (opensBody || !hasProtocolKey)) return null;
  if (startsLine && (field || isBare || NUMBER_START.test(after))) return 'block';
  if (isBare && hasProtocolKey) return 'block';
  return field || NUMBER_START.test(after) || (startsLine && opensBody) || SENTENCE_PAIR.test(after) ? 'inline' : null;
}
