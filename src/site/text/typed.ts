import type { Element } from 'hast';
import { OMISSION } from '../../formats/shared/messages.js';
import { element, text } from './elements.js';
import type { StandIns } from './stand-ins.js';

const FENCE =
  /^ {0,3}(?<marker>`{3,}|~{3,})[ \t]*(?<language>[^\s`]*)[^`\n]*(?:\n|$)(?<code>[\s\S]*?)(?:^ {0,3}\k<marker>[`~]*[ \t]*$|(?![\s\S]))/gm;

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
  for (const { 0: fence, index, groups: { language, code = '' } = {} } of source.matchAll(FENCE)) {
    addText(source.slice(position, index));
    blocks.push(
      element('pre', {}, [element('code', language ? { className: [`language-${language}`] } : {}, [text(code)])]),
    );
    position = index + fence.length;
  }
  addText(source.slice(position));
  return blocks;
}
