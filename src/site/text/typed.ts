import type { Element } from 'hast';
import { findFences } from '../../../plugins/remark-savepoint/code.js';
import { OMISSION } from '../../formats/shared/messages.js';
import { element, text } from './elements.js';
import type { StandIns } from './stand-ins.js';

/** The first character of a line that opens no fence of its own. Overwriting it hides quotes and lists from the parser. */
const OTHER_LINE = /^(?! {0,3}[`~])./gm;

/** A prompt as it was typed. People paste anything into one, so only its code fences are taken for Markdown. */
export function asTyped(source: string, standIns: StandIns): Element[] {
  const blocks: Element[] = [];
  const addText = (typed: string) => {
    const marked = typed.replace(new RegExp(OMISSION, 'gm'), (written) => standIns.for({ kind: 'omission', written }));
    // A stand-in is a block of its own here, and takes the blank lines around it.
    for (const piece of marked.split(/\s*(\ufdd0\d+\ufdd0)(?:[ \t]*\n)*/)) {
      const value = piece.replace(/^\s*\n/, '').trimEnd();
      if (value !== '') blocks.push(element('p', { className: ['as-written'] }, [text(value)]));
    }
  };
  let position = 0;
  for (const { start, end, content, info } of findFences(source.replace(OTHER_LINE, 'x'))) {
    const [language] = info.split(/\s/);
    const code = text(source.slice(content.start, content.end + Number(content.end > content.start)));
    addText(source.slice(position, start));
    blocks.push(element('pre', {}, [element('code', language ? { className: [`language-${language}`] } : {}, [code])]));
    position = end;
  }
  addText(source.slice(position));
  return blocks;
}
