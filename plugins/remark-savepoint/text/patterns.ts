/** An angle bracket as typed, escaped for Markdown, or as an entity. */
export const LESS_THAN = String.raw`(?:\\?<|&lt;|&#0*60;|&#x0*3c;)`;
export const GREATER_THAN = String.raw`(?:\\?>|&gt;|&#0*62;|&#x0*3e;)`;

export const OPENER = `${LESS_THAN}savepoint`;
export const ACCEPTED_TIMELINE = String.raw`accepted\s+timeline`;

/** Every tag, near miss and checkpoint matches this, except a version 1.0 file. The word leads, which is faster. */
export const MAY_HOLD_TAG = new RegExp(`savepoint(?<=${OPENER})|${ACCEPTED_TIMELINE}`, 'i');

/** An element with a name about as long as a tag's, and then a field. */
export const LIKE_A_TAG = /<([a-z]{8,10})(?=\s+(\w+):)/i;

export const FRONT_MATTER_START = /^\uFEFF?---/;

/** False for nearly every text, which then needs no closer look. */
export function mayHoldSavepoint(text: string): boolean {
  return MAY_HOLD_TAG.test(text) || FRONT_MATTER_START.test(text) || LIKE_A_TAG.test(text);
}

export const SAVEPOINTS_FOLDER = /(?:^|[\\/])\.savepoints[\\/]/i;

/** The opening or closing tag of the element with which memory tools are told to forget something. */
export const PRIVATE_ELEMENT = String.raw`${LESS_THAN}(/ ?)?private(?:\s+[\w-]+=[^<>\n]{0,200}?)?\s*${GREATER_THAN}`;

export const COMMENT_OPENER = String.raw`<!--|&lt;!--|\{ ?/\*`;
