// The fields with which people keep something private, in a tag, in front matter or as a note's properties.
import { isTypoOf } from '../text/typos.js';
import type { TagField } from './keys.js';

const YES = /^(?:true|yes|on|1|y|t)$/;
const NO = /^(?:false|no|off|0|n|nil|none|null)$/;
/** Clippers and blogs put a date or an address under `published` and `share`. */
const DATE_OR_ADDRESS = /\d{4}|\d[./-]\d|:\/\//;
const PUBLIC = /^(?:public|published|visible|everyone|anyone|all|open|world)$/;
const PRIVATE_STATUS = /^(?:private|draft|unpublished|hidden|confidential|secret|internal)$/;
const PRIVATE_TAG = /^(?:private|noexport|confidential)(?:\/|$)/;

const unlessYes = (value: string) => value !== '' && !YES.test(value) && !PUBLIC.test(value);
const unlessNo = (value: string) => value !== '' && !NO.test(value);
const typosOf = (word: string) => ({ test: (key: string) => isTypoOf(word, key) });

/** A value that nobody can read withholds: that mistake is reported and can be undone, and the other cannot. */
const MARKS: [keys: Pick<RegExp, 'test'>, withholds: (value: string) => boolean][] = [
  [/^publish$/, (value) => !YES.test(value)],
  [
    /^(?:published|public|shared?|dg[-_]publish|is[-_]?public)$/,
    (value) => unlessYes(value) && !DATE_OR_ADDRESS.test(value),
  ],
  [/^visibility$/, unlessYes],
  [/^(?:(?:is[-_]?)?private|confidential|noexport)$/, unlessNo],
  [/^(?:draft|hidden|secret|unlisted|sensitive|dg[-_]hide)$/, (value) => YES.test(value)],
  [/^(?:status|access|privacy)$/, (value) => value.split(',').some((item) => PRIVATE_STATUS.test(bare(item)))],
  [
    /^(?:tags?|filetags|keywords|category|categories)$/,
    (value) => value.split(/[,，、;:#]/).some((item) => PRIVATE_TAG.test(bare(item))),
  ],
  // A typo may be another word, such as "primate", so only a plain no or yes counts.
  [typosOf('publish'), (value) => NO.test(value)],
  [typosOf('private'), (value) => YES.test(value)],
];

/** @param field Its key is in lower case, and a list is written with commas. */
export function withholds({ key, value }: TagField): boolean {
  return MARKS.some(([keys, test]) => keys.test(key) && test(bare(value)));
}

/** `#private` as a hashtag, and not as an anchor in a link or the start of a longer word. */
export const PRIVATE_HASHTAG = /(?<![^\s,"'*_>])#(?:private(?![\p{L}\p{N}_-])|\[\[private\]\])/giu;

function bare(value: string): string {
  return value.toLowerCase().replace(/^[^\p{L}\p{N}]+|(?<=[\p{L}\p{N}])[^\p{L}\p{N}]+$/gu, '');
}
