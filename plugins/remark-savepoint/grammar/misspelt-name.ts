import { isInExample, type Source } from '../markdown/source.js';
import { LIKE_A_TAG } from '../text/patterns.js';
import { spanAt } from '../text/spans.js';
import { isTypoOf } from '../text/typos.js';
import { canonicalKey, isProtocolKey } from './keys.js';
import { passedOver, type Verdict } from './result.js';

const OPENINGS = new RegExp(LIKE_A_TAG, 'gi');

/** What would be a tag but for one typo in its name, as in `<Savepiont category:…`. */
export function findMisspeltNames(source: Source): Verdict[] {
  return [...source.text.matchAll(OPENINGS)].flatMap(({ 0: opening, 1: name = '', 2: key = '', index }) => {
    const isMeant = isTypoOf('savepoint', name.toLowerCase()) && isProtocolKey(canonicalKey(key));
    const isQuoted = spanAt(source.inlineCode, index) || isInExample(source, index);
    return isMeant && !isQuoted ? passedOver('misspelt-tag', { start: index, end: index + opening.length }) : [];
  });
}
