// The entry point for code that writes or recognises a tag without reading one. It loads no library.

export { type TagRule, tagRules } from './grammar/rules.js';
export { MONTH_NAMES, readTimestamp } from './grammar/timestamp.js';
export { writeTag } from './grammar/write.js';
export { normalizeForId } from './text/normalize.js';
export { LESS_THAN, MAY_HOLD_TAG, SAVEPOINTS_FOLDER } from './text/patterns.js';
export { byStart, type Span, spanAt } from './text/spans.js';
