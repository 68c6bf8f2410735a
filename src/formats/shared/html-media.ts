type Attributes = Map<string, string>;

const FORMULA_CLASS = /(?:^|\s)(?:katex(?:-display)?|mwe-math-element)(?:\s|$)/;
const DECORATION = /avatar|icon|logo|emoji|profile/i;
const MIN_PICTURE_WIDTH = 64;

/** A typeset formula is in its page two or three times over: as TeX, as MathML, and as positioned glyphs. */
export class FormulaReader {
  isBlock = false;
  private depth = 0;
  private tex = '';
  private mathml = '';
  private glyphs = '';
  private within: 'glyphs' | 'mathml' | 'tex' = 'glyphs';

  private constructor(private readonly element: string) {}

  /** Null unless a formula starts at this element. */
  static at(name: string, attributes: Attributes): FormulaReader | null {
    const isFormula = name === 'math' || name === 'mjx-container' || attributes.has('data-math');
    return isFormula || FORMULA_CLASS.test(attributes.get('class') ?? '') ? new FormulaReader(name) : null;
  }

  open(name: string, attributes: Attributes): void {
    if (name === this.element) this.depth++;
    const display = `${attributes.get('display')} ${attributes.get('class')}`;
    this.isBlock ||= /^(?:block|true) |katex-display|math-block/.test(display);
    this.tex ||= attributes.get('data-math') ?? attributes.get('alttext') ?? attributes.get('data-latex') ?? '';
    if (name === 'math') this.within = 'mathml';
    if (attributes.get('encoding') === 'application/x-tex') [this.within, this.tex] = ['tex', ''];
  }

  write(text: string): void {
    this[this.within] += text;
  }

  /** True when this is the formula's own end. */
  closes(name: string): boolean {
    if (name === 'math' || name === 'annotation') this.within = 'glyphs';
    return name === this.element && --this.depth === 0;
  }

  text(): string {
    const tex = this.tex.replace(/\s+/g, ' ').trim();
    if (tex === '') return this.mathml.trim() || this.glyphs;
    return this.isBlock ? `$$${tex}$$` : `$${tex}$`;
  }
}

/** An image that is part of what was said, and not of the page around it. */
export function isPicture(name: string, attributes: Attributes): boolean {
  const described = ['class', 'alt', 'src'].map((key) => attributes.get(key)?.slice(0, 200)).join(' ');
  const isSmall = Number(attributes.get('width')) < MIN_PICTURE_WIDTH;
  return name === 'img' && attributes.get('alt') !== '' && !isSmall && !DECORATION.test(described);
}
