import { Tokenizer } from 'htmlparser2';
import type { Prose } from '../types.js';
import { PageWriter } from './html-writer.js';
import { countLineBreaks, type Piece } from './prose.js';

/** Stands in for the `<` of a raw Savepoint tag, so that it is taken as text. Clean text never holds it. */
const RAW_OPENER = '\x01';

/** The visible text of some HTML that is at hand, shaped like Markdown. */
export function htmlToProse(html: string): Prose {
  const page = new PageWriter();
  const parser = parserFor(page);
  parser.write(html);
  parser.end();
  return page.finish();
}

/** Feeds HTML to a writer. It uses the tokenizer and not the parser, whose stack makes deep nesting slow. */
export function parserFor(page: PageWriter): { write(html: string): void; end(): void } {
  const source = new Source();
  let element = { name: '', attributes: new Map<string, string>() };
  let attribute = '';

  const ignore = () => {};
  const open = () => page.open(element.name, element.attributes);
  const addToAttribute = (text: string) => {
    // An inlined image can be megabytes long, and says nothing about what is shown.
    element.attributes.set(attribute, `${element.attributes.get(attribute) ?? ''}${text}`.slice(0, 1024));
  };
  const tokenizer = new Tokenizer(
    {},
    {
      ontext: (start, end) => page.write(source.take(start, end)),
      ontextentity: (code) => page.write({ text: String.fromCodePoint(code), line: source.line }),
      oncomment: (start, end, closer) => page.comment(source.take(start, end - closer)),
      onopentagname(start, end) {
        element = { name: source.take(start, end).text.toLowerCase(), attributes: new Map() };
      },
      onattribname(start, end) {
        attribute = source.take(start, end).text.toLowerCase();
        addToAttribute('');
      },
      onattribdata: (start, end) => addToAttribute(source.take(start, end).text),
      onopentagend(end) {
        source.take(end, end);
        open();
      },
      onselfclosingtag() {
        open();
        page.close(element.name);
      },
      onclosetag: (start, end) => page.close(source.take(start, end).text.toLowerCase()),
      onattribentity: (code) => addToAttribute(String.fromCodePoint(code)),
      onattribend: ignore,
      oncdata: ignore,
      ondeclaration: ignore,
      onprocessinginstruction: ignore,
      onend: ignore,
    },
  );

  return {
    write(piece) {
      const html = piece.replace(/<(?=\/?savepoint(?![\w-]))/gi, RAW_OPENER);
      source.add(html);
      tokenizer.write(html);
    },
    end: () => tokenizer.end(),
  };
}

/** The part of the page that the tokenizer has not passed yet. */
class Source {
  line = 1;
  private text = '';
  /** The place in the page at which `text` begins. */
  private offset = 0;

  add(html: string): void {
    this.text += html;
  }

  take(start: number, end: number): Piece {
    const from = Math.max(start - this.offset, 0);
    const to = Math.max(end - this.offset, from);
    const text = this.text.slice(from, to);
    const line = this.line + countLineBreaks(this.text.slice(0, from));
    this.line = line + countLineBreaks(text);
    this.text = this.text.slice(to);
    this.offset += to;
    return { text: text.replaceAll(RAW_OPENER, '<'), line };
  }
}
