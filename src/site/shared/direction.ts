// No Node imports: the browser uses this too.

export const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u;
/** From a right-to-left letter to the last one before a letter of another script. */
export const RIGHT_TO_LEFT_RUN = new RegExp(
  `(${RIGHT_TO_LEFT.source}(?:[^\\p{L}\\n]{0,40}${RIGHT_TO_LEFT.source})*\\p{M}*)`,
  'gu',
);

/** Lets a text take its own direction, and keeps it from reordering what is beside it, where `<bdi>` cannot go. */
export function isolated(text: string): string {
  return RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text;
}

/** For a sentence of ours that quotes users' words, such as the reason for a link. */
export function withRunsIsolated(text: string): string {
  return text.replace(RIGHT_TO_LEFT_RUN, isolated);
}
