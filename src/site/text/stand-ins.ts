// Some of what people write means something else to Markdown, or nothing. It is swapped for noncharacters, which
// Unicode sets aside for a program's own use, and comes back once the text has been parsed.

/** What stands outside Markdown. `written` is how it was typed, and is what shows if it turns out to be in code. */
export type Inset = { written: string } & (
  | { kind: 'text'; text: string }
  | { kind: 'maths'; tex: string; isBlock: boolean }
  | { kind: 'footnote'; label: string }
  | { kind: 'omission' }
  | { kind: 'savepoint'; id: string }
);

const EDGE = '\ufdd0';
/** Inside a pair of `~~`, it makes a highlight of what would be struck through. */
export const HIGHLIGHT = '\ufdd1';
const ANY = /[\ufdd0\ufdd1]/g;
/** The address of a link is percent-encoded by the time it comes back. */
const STAND_IN = /(?:\ufdd0|%EF%B7%90)(\d+)(?:\ufdd0|%EF%B7%90)/;

export class StandIns {
  readonly insets: Inset[] = [];

  static clear(text: string): string {
    return text.replace(ANY, '');
  }

  for(inset: Inset): string {
    return `${EDGE}${this.insets.push(inset) - 1}${EDGE}`;
  }

  literal(text: string): string {
    return this.for({ kind: 'text', text, written: text });
  }

  /** A parsed text, cut at its stand-ins. A highlight that Markdown did not take gets its own marks back. */
  split(text: string): (string | Inset)[] {
    const pieces = text.replace(/~~\ufdd1|\ufdd1~~/g, '==').split(STAND_IN);
    return pieces.flatMap((piece, index) => (index % 2 === 0 ? piece || [] : (this.insets[Number(piece)] ?? [])));
  }

  asWritten(text: string): string {
    return this.split(text)
      .map((piece) => (typeof piece === 'string' ? piece : piece.written))
      .join('');
  }
}
