// The entry point for code that writes or recognises a tag without reading one. It loads no library.

export { blankRecord } from './grammar/blank-record.js';
export { percentEncoded } from './grammar/encoding.js';
export { isInferred, isWordless, labelOf, sidesOf, UNTITLED } from './grammar/label.js';
export { PRIVATE_HASHTAG, withholds } from './grammar/marks.js';
export { type TagRule, tagRules } from './grammar/rules.js';
export { MONTH_NAMES, readTimestamp } from './grammar/timestamp.js';
export { writeTag } from './grammar/write.js';
export { withoutEmphasis } from './text/emphasis.js';
export { normalizeForId } from './text/normalize.js';
export { LESS_THAN, MAY_HOLD_TAG, mayHoldSavepoint, PRIVATE_ELEMENT, SAVEPOINTS_FOLDER } from './text/patterns.js';
export { byStart, overlapsAny, replaceSpans, type Span, spanAt, startOfLine } from './text/spans.js';
export { isTypoOf } from './text/typos.js';
export { WIKILINK, wikilinkText } from './text/wikilinks.js';
export { nodesOf } from './tree/walk.js';
