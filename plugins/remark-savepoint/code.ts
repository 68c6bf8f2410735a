// The entry point for code that has only a piece of a text, such as an excerpt, and must tell its code from its prose.

export { type Fence, findFences, isClosed } from './markdown/blocks.js';
export { nearestSentence } from './markdown/sentences.js';
