import type { Prose } from '../types.js';
import { cleanText } from './clean-text.js';
import { FormulaReader, isPicture } from './html-media.js';
import { leftOut, mayHoldTag } from './messages.js';
import { joinPieces, type Piece } from './prose.js';

const NOT_TEXT = /^(?:script|style|template|noscript|title|svg|button|select|iframe|noembed|noframes)$/;
const NEVER_CLOSED = /^(?:area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
const PARAGRAPH = /^(?:p|h[1-6]|pre|blockquote|[uod]l|table|hr|article|section|main|header|footer|nav|aside|figure)$/;
const LINE = /^(?:div|li|tr|d[td]|summary|figcaption)$/;

/** An open `pre` or `code` element. `start` is its first piece, or -1 while it is empty. */
interface Code {
  name: string;
  start: number;
  language: string;
}

/** Turns the events of a page into its visible text. Line breaks are kept, since a tag's fields depend on them. */
export class PageWriter {
  /** True once it has met a formula, a picture or a private element. */
  hasMedia = false;
  private readonly pieces: Piece[] = [];
  private formula: FormulaReader | null = null;
  private hidden: { name: string; depth: number } | null = null;
  private code: Code | null = null;
  private comments: Piece[] = [];
  /** Line breaks and a list or heading mark that are written only if text follows. */
  private breaks = 0;
  private prefix = '';
  private sourceBreaks = 0;

  constructor(private readonly onHidden: (piece: Piece) => void = () => {}) {}

  open(name: string, attributes: Map<string, string>): void {
    if (!this.hidden && !this.code) this.formula ??= FormulaReader.at(name, attributes);
    this.formula?.open(name, attributes);
    if (this.formula) return;
    if (!this.hidden && isHidden(name, attributes)) this.hidden = { name, depth: 0 };
    if (this.hidden?.name === name) this.hidden.depth++;
    if (this.hidden) return;

    this.breakAt(name);
    if (name === 'br') this.breaks++;
    if (name === 'private') this.writeMedia('<private>', false);
    if (!this.code && isPicture(name, attributes)) this.writeMedia(leftOut('Image'), true);
    if (name === 'li' && !this.code) this.prefix = '- ';
    if (/^h[1-6]$/.test(name)) this.prefix = `${'#'.repeat(Number(name[1]))} `;
    if (name === 'td' || name === 'th') this.write({ text: ' ', line: this.lastLine });
    if (name !== 'pre' && name !== 'code') return;
    if (name === 'pre' && this.code?.name === 'code') this.code = null;
    this.code ??= { name, start: -1, language: '' };
    this.code.language ||=
      /\b(?:language-([\w+-]+)|(example)\b)/
        .exec(attributes.get('class') ?? '')
        ?.slice(1)
        .join('') ?? '';
  }

  close(name: string): void {
    if (this.formula) {
      if (this.formula.closes(name)) this.writeFormula();
      return;
    }
    if (this.hidden) {
      if (this.hidden.name === name && --this.hidden.depth === 0) this.hidden = null;
      return;
    }
    if (name === 'private') this.writeMedia('</private>', false);
    if (this.code?.name === name) this.closeCode(this.code);
    if (name === 'li' || /^h[1-6]$/.test(name)) this.prefix = '';
    this.breakAt(name);
  }

  write({ text, line }: Piece): void {
    if (this.formula) this.formula.write(text);
    else if (this.hidden) this.onHidden({ text, line });
    else for (const [index, part] of text.split('\n').entries()) this.writeLine(part, line + index, index > 0);
  }

  /** Only a comment that may hold a tag is kept. Frameworks put empty ones in the middle of words. */
  comment({ text, line }: Piece): void {
    const lines = mayHoldTag({ text }) ? `<!--${text}-->\n\n`.split(/(?<=\n)/) : [];
    for (const [index, part] of lines.entries()) this.comments.push({ text: part, line: line + index });
    if (!this.code) this.writeComments();
  }

  finish(): Prose {
    this.writeFormula();
    if (this.code) this.closeCode(this.code);
    // Entities can stand for anything, such as half of an accented letter.
    const pieces = byLine(this.pieces).map(({ text, line }) => ({ text: cleanText(text), line }));
    return joinPieces(pieces, false);
  }

  private writeFormula(): void {
    const { formula } = this;
    this.formula = null;
    if (formula) this.writeMedia(formula.text(), formula.isBlock);
  }

  private writeMedia(text: string, isBlock: boolean): void {
    this.hasMedia = true;
    if (isBlock) this.breakAt('p');
    this.write({ text, line: this.lastLine });
    if (isBlock) this.breakAt('p');
  }

  private writeLine(part: string, line: number, followsBreak: boolean): void {
    const inPre = this.code?.name === 'pre';
    if (followsBreak && inPre) this.breaks++;
    else if (followsBreak) this.sourceBreaks++;
    const beginsLine = this.breaks + this.sourceBreaks > 0 || this.pieces.length === 0;
    const text = beginsLine && !inPre ? part.replace(/^[ \t]+/, '') : part;
    if (text === '') return;

    // Line breaks in the source around an element that breaks the line are only the page's own layout.
    const breaks = this.breaks || Math.min(this.sourceBreaks, 2);
    if (this.pieces.length > 0) this.add('\n'.repeat(breaks));
    if (this.code && this.code.start === -1) this.code.start = this.pieces.length + 1;
    this.pieces.push({ text: this.prefix, line }, { text, line });
    [this.breaks, this.sourceBreaks, this.prefix] = [0, 0, ''];
  }

  private breakAt(name: string): void {
    if (PARAGRAPH.test(name) && !this.code) this.breaks = Math.max(this.breaks, 2);
    else if (PARAGRAPH.test(name) || LINE.test(name)) this.breaks = Math.max(this.breaks, 1);
  }

  private closeCode({ name, start, language }: Code): void {
    this.code = null;
    const first = this.pieces[start];
    const content = first
      ? this.pieces
          .slice(start)
          .map(({ text }) => text)
          .join('')
      : '';
    const longestRun = (content.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
    const mark = '`'.repeat(Math.max(longestRun + 1, name === 'pre' ? 3 : 1));
    if (first && name === 'pre') {
      first.text = `${mark}${language}\n${first.text}`;
      this.add(`\n${mark}`);
    } else if (first && !content.includes('\n')) {
      first.text = mark + first.text;
      this.add(mark);
    }
    this.writeComments();
  }

  private writeComments(): void {
    if (this.comments.length > 0) this.add('\n\n');
    for (const comment of this.comments.splice(0)) this.pieces.push(comment);
  }

  private get lastLine(): number {
    return this.pieces.at(-1)?.line ?? 1;
  }

  private add(text: string): void {
    if (text !== '') this.pieces.push({ text, line: this.lastLine });
  }
}

function isHidden(name: string, attributes: Map<string, string>): boolean {
  const isMarked = attributes.has('hidden') || /display\s*:\s*none/i.test(attributes.get('style') ?? '');
  return NOT_TEXT.test(name) || (isMarked && !NEVER_CLOSED.test(name));
}

function byLine(pieces: Piece[]): Piece[] {
  const lines: Piece[] = [];
  for (const { text, line } of pieces) {
    const last = lines.at(-1);
    if (last?.line === line) last.text += text;
    else lines.push({ text, line });
  }
  return lines;
}
