import { withoutEmphasis } from '../text/emphasis.js';
import { withoutFences } from './blocks.js';

const MAX_LENGTH = 280;
/** How far from a tag its sentence is looked for. */
const REACH = 1500;

const HEADING = /^\s*(?:#{1,6}|={2,6}|\*{2,}) .*$|^(?:=+|-{2,})$/m;
const BREAK = /\n\s*\n|\n(?=[\s>]*(?:[-*+•]|\d+[.)]) )|(?<=:\**)[ \t]*\n/;
const MARGIN = /^[\s>]*(?:(?:[-*+•]|\d+[.)]) +)?/gm;
const SPEAKER = /^\**(?:you|user|human|me|assistant|chatgpt|claude|gemini)(?: said)?(?::\**|\**:)/i;

const segmenter = new Intl.Segmenter('en', { granularity: 'sentence' });

/** The last sentence of a text's last section, or the first of its first. Code, labels and lead-ins are passed over. */
export function nearestSentence(text: string, side: 'before' | 'after'): string | undefined {
  const prose = withoutFences(text);
  const near = side === 'before' ? prose.slice(-REACH).split(HEADING).at(-1) : prose.slice(0, REACH).split(HEADING)[0];
  const sentences = (near ?? '')
    .split(BREAK)
    .map((paragraph) => paragraph.replace(MARGIN, '').replace(/\s+/g, ' ').trim().replace(SPEAKER, ''))
    .flatMap((paragraph) => Array.from(segmenter.segment(paragraph), ({ segment }) => withoutEmphasis(segment.trim())))
    .filter((sentence) => hasWords(sentence) && !/:$|savepoint|^\||^\[.*\]$/i.test(sentence));
  const sentence = sentences.at(side === 'before' ? -1 : 0);
  // A cut inside a word could leave half a secret, which no mask would know.
  return sentence && sentence.length > MAX_LENGTH
    ? `${sentence.slice(0, MAX_LENGTH).replace(/\s+[!-~]*$/, '')}…`.toWellFormed()
    : sentence;
}

/** Three words, or about as much in a script that puts no spaces between them. */
export function hasWords(text: string): boolean {
  return /(?:\p{L}\S{0,80}\s+\S{0,8}?){2}\p{L}|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{5}/u.test(text);
}
