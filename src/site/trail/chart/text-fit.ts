// SVG neither wraps text nor cuts it short, so both are done here.

export type Face = 'headline' | 'step' | 'note';
/** How wide a text is, in pixels. */
export type Measure = (text: string, face: Face) => number;

export const FONT_SIZES: Record<Face, number> = { headline: 18, step: 14, note: 12 };

/** A word with the space after it, or one character of a script that has no spaces. */
const PIECE =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]\p{P}*|[^\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]+\s*|\s+/gu;

/** A text's width in ems, a little more than most fonts need. It is for the build, which cannot measure text. */
export function estimatedEms(text: string): number {
  let ems = 0;
  for (const character of text) {
    if (character > '\u2e7f') ems += 1.1;
    else if (/[ .,:;'!|ijltfr]/.test(character)) ems += 0.29;
    else ems += /[mwA-Z%@&]|[^\0-\u024f]/.test(character) ? 0.74 : 0.51;
  }
  return ems;
}

export const estimate: Measure = (text, face) => estimatedEms(text) * FONT_SIZES[face];

/** At most `most` lines, each no wider than `width`. What does not fit is left out, after an ellipsis. */
export function wrapped(text: string, width: number, most: number, widthOf: (text: string) => number): string[] {
  const pieces: string[] = text.match(PIECE) ?? [];
  const lines: string[] = [];
  while (pieces.length > 0 && lines.length < most) {
    const rest = pieces.join('');
    if (widthOf(rest) <= width) return [...lines, rest];
    const isLast = lines.length === most - 1;
    const written = (line: string) => (isLast ? `${line.replace(/[\s,;:.]+$/, '')}…` : line);
    let line = '';
    while (pieces.length > 0 && widthOf(written(line + pieces[0]).trimEnd()) <= width) line += pieces.shift();
    // A word that is wider than the line is cut where it must be.
    if (line === '') {
      const letters = [...(pieces.shift() ?? '')];
      while (letters.length > 0 && (line === '' || widthOf(written(line + letters[0])) <= width))
        line += letters.shift();
      pieces.unshift(letters.join(''));
    }
    lines.push(written(line));
  }
  return lines;
}
