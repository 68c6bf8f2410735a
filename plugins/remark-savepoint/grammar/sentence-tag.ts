import { hasWords } from '../markdown/sentences.js';
import { isBlank } from '../text/lines.js';
import { readProse } from './prose.js';
import type { TagParts, TagText } from './tag-parts.js';

const TRAILING_HASHTAGS = /(?<=\s)(?:#\p{L}[\p{L}\p{N}_/-]{0,63}\s*){1,32}$/u;
const QUOTED = /^["“]([^"“”]+)["”]\.?$/;
const WHOLE_SENTENCE = /^[^\p{Ll}.…,].*[^.][.!?。！？]["”']?$/su;

/**
 * Reads an open and close pair that has no fields, if it holds a sentence of its own. Prose about the syntax has words
 * between the two as well, as in "begin with <savepoint> and end with </savepoint>".
 */
export function readSentence({ head, body }: TagText, parts: TagParts, standsAlone: boolean): TagParts | undefined {
  if (!isBlank(head) || body === null || parts.isXml) return undefined;
  const hashtags = TRAILING_HASHTAGS.exec(body)?.[0] ?? '';
  const written = body.slice(0, body.length - hashtags.length).trim();
  const sentence = written.replace(QUOTED, '$1');
  const isMeant =
    hashtags !== '' ||
    sentence !== written ||
    WHOLE_SENTENCE.test(sentence) ||
    (standsAlone && !/^\p{Ll}/u.test(sentence));
  if (!isMeant || !hasWords(sentence) || /^[<{]/.test(sentence)) return undefined;
  return { ...parts, fields: [{ key: 'tags', value: hashtags }], prose: readProse(sentence, 'markdown') };
}
