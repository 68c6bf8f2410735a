/** Code, which stays as it is, or a stretch in bold or italics. `2*3*4`, `src/**` and `__init__` are neither. */
const EMPHASIS =
  /`[^`]*`|(?<![^\s(])(\*{2,3}(?=[^\s*/])|^\*(?=[^\s*/.])|^_{1,2}(?=[^\s_]+ ))((?:(?!\1).){1,1000}?)(?<![\s/*])\1(?![^\s).,:;!?])/g;

/** A headline is shown as plain text, so the marks that made it bold would be shown too. */
export function withoutEmphasis(headline: string): string {
  return headline.replace(EMPHASIS, (written, _mark, inner?: string) => inner ?? written);
}
