// The entry point for code that writes or recognises a tag without reading one. It loads no library.

export { normalizeForId } from './normalize.js';
export { LESS_THAN, MAY_HOLD_TAG, SAVEPOINTS_FOLDER } from './patterns.js';
export { type TagRule, tagRules } from './rules.js';
export { byStart, spanAt } from './spans.js';
export { readTimestamp } from './timestamp.js';
export type { Span } from './types.js';
export { writeTag } from './write.js';
