/** The start of a tag, also as an entity. The grammar reads a tag through escapes, and a chat may undo them. */
const TAG_START = /(?:<|&(?:amp;)*(?:lt|#0*60|#x0*3c);?)(?=\/?savepoint)/gi;
/** An underscore inside a word, or an ampersand that starts no entity, means nothing and is easier to read bare. */
const MARKUP = /[\\`*[\]<|~]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|(?<= )#(?=#*$)/gu;

/** Users' text as one line of Markdown that renders as itself and holds no tag. It must not start a line. */
export function inlineText(text: string): string {
  return text
    .replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, ' ')
    .trim()
    .replace(TAG_START, '‹')
    .replace(MARKUP, '\\$&');
}

export function code(text: string): string {
  return `\`${text}\``;
}
