/** A phrase matches across line breaks, and with either kind of apostrophe. */
export function phrasePattern(phrase: string): string {
  return escapeRegExp(phrase.normalize('NFC')).replace(/\s+/g, String.raw`\s+`).replace(/['’]/g, `['’]`);
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, String.raw`\$&`);
}

/** Tries the longest first, and matches nothing when there are none. */
export function anyOf(patterns: string[], flags: string): RegExp {
  return new RegExp(patterns.toSorted((a, b) => b.length - a.length).join('|') || '^(?!)', flags);
}
