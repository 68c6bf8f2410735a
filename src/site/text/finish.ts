// Our own elements go in after the sanitiser has run: savepoints, formulas, diagrams, footnotes and the colours of code.
import type { Element, ElementContent, RootContent } from 'hast';
import { shortened } from '../../common/wording.js';
import type { Mentions } from '../mentions.js';
import { RIGHT_TO_LEFT, RIGHT_TO_LEFT_RUN } from '../shared/direction.js';
import type { Urls } from '../urls.js';
import { element, text, textIn } from './elements.js';
import type { Inset, StandIns } from './stand-ins.js';

export interface LinkTargets {
  mentions: Mentions;
  urls: Urls;
}

/** `typeset`, `drawn` and `highlighted` are loaded only for a text that needs them. */
export interface Finishing extends LinkTargets {
  standIns: StandIns;
  keepsLineBreaks: boolean;
  typeset: typeof import('./maths.js').typeset | undefined;
  drawn: typeof import('./diagram.js').drawn | undefined;
  highlighted: typeof import('./highlight.js').highlighted | undefined;
}

const BLOCKS = new Set(['p', 'li', 'td', 'th']);
const HOLDS_NO_TEXT = new Set(['blockquote', 'div', 'ol', 'table', 'tbody', 'thead', 'tr', 'ul']);
/** A line of code that is longer may scroll on a phone, and so must be within reach of the keyboard. */
const LONG_LINE = /^.{32}/m;

/** @param isolates Whether the line runs left to right, so that a run the other way must be kept apart. */
export function finished(
  nodes: RootContent[],
  finishing: Finishing,
  parent = 'div',
  isolates = false,
): ElementContent[] {
  return nodes.flatMap((node): ElementContent[] => {
    if (node.type === 'element') return [figureOf(node, finishing) ?? finishedElement(node, finishing, isolates)];
    if (node.type !== 'text') return [];
    if (HOLDS_NO_TEXT.has(parent)) return [node];
    return finishing.standIns.split(node.value).flatMap((piece) => {
      if (typeof piece === 'string') return words(piece, finishing.keepsLineBreaks, isolates);
      return piece.kind === 'text' ? words(piece.text, false, isolates) : insetOf(piece, finishing);
    });
  });
}

function finishedElement(node: Element, finishing: Finishing, isolates: boolean): Element {
  const { tagName, properties, children } = node;
  const { standIns } = finishing;
  if (tagName === 'code') return element('code', {}, codeOf(node, finishing));
  if (tagName === 'a') properties.href = standIns.asWritten(String(properties.href));
  if (tagName === 'img') properties.alt = standIns.asWritten(String(properties.alt ?? ''));
  if (tagName === 'pre' && LONG_LINE.test(standIns.asWritten(textIn(node)))) properties.tabIndex = 0;

  const content = BLOCKS.has(tagName) ? standIns.asWritten(textIn(node)) : '';
  const isMixed = RIGHT_TO_LEFT.test(content);
  if (isMixed) properties.dir = 'auto';
  const isolatesWithin = isMixed ? !RIGHT_TO_LEFT.test(/\p{L}/u.exec(content)?.[0] ?? '') : isolates;
  // The parser writes a line end after a break, and between the blocks of a list's item.
  const tidy = children.map((child, index) =>
    child.type === 'text' ? text(withoutLayout(child.value, children[index - 1], children[index + 1])) : child,
  );
  const keepsLineBreaks = finishing.keepsLineBreaks && tagName !== 'pre';
  return element(
    tagName,
    properties,
    finished(keepsLineBreaks ? tidy : children, { ...finishing, keepsLineBreaks }, tagName, isolatesWithin),
  );
}

/** A diagram, with its source for whoever cannot see it or wants to copy it. */
function figureOf(node: Element, finishing: Finishing): Element | undefined {
  const [code] = node.tagName === 'pre' ? node.children : [];
  if (code?.type !== 'element' || !/^language-mermaid$/i.test(String(code.properties.className))) return undefined;
  const svg = finishing.drawn?.(finishing.standIns.asWritten(textIn(code)));
  if (!svg) return undefined;
  return element('figure', { className: ['diagram'] }, [
    element('div', { className: ['scrolls'], tabIndex: 0 }, [svg]),
    element('details', {}, [element('summary', {}, [text('Source')]), finishedElement(node, finishing, false)]),
  ]);
}

function withoutLayout(value: string, before: ElementContent | undefined, after: ElementContent | undefined): string {
  const breaks = (node: ElementContent | undefined) =>
    node?.type === 'element' && /^(?:br|ul|ol|p|pre|blockquote|div|hr)$/.test(node.tagName);
  const start = breaks(before) ? value.replace(/^\n/, '') : value;
  return breaks(after) ? start.replace(/\n$/, '') : start;
}

function words(value: string, keepsLineBreaks: boolean, isolates: boolean): ElementContent[] {
  const runsOf = (line: string) =>
    isolates
      ? line
          .split(RIGHT_TO_LEFT_RUN)
          .map((run, index) => (index % 2 === 1 ? element('bdi', {}, [text(run)]) : text(run)))
      : [text(line)];
  if (!keepsLineBreaks) return runsOf(value);
  return value.split('\n').flatMap((line, index) => [...(index > 0 ? [element('br', {}, [])] : []), ...runsOf(line)]);
}

/** In code everything reads as it was typed, but a tag is still a link to its savepoint. */
function codeOf(node: Element, finishing: Finishing): ElementContent[] {
  const language = String(node.properties.className ?? '').replace('language-', '');
  const pieces: (string | Inset)[] = [''];
  for (const piece of finishing.standIns.split(textIn(node))) {
    if (typeof piece !== 'string' && piece.kind === 'savepoint') pieces.push(piece, '');
    else pieces.push(`${pieces.pop()}${typeof piece === 'string' ? piece : piece.written}`);
  }
  return pieces.flatMap((piece) => {
    if (typeof piece !== 'string') return insetOf(piece, finishing);
    return language && finishing.highlighted ? finishing.highlighted(piece, language) : text(piece);
  });
}

function insetOf(inset: Inset, finishing: Finishing): ElementContent {
  switch (inset.kind) {
    case 'savepoint':
      return savepointReference(inset.id, finishing);
    case 'maths':
      return finishing.typeset?.(inset.tex, inset.isBlock, inset.written) ?? text(inset.written);
    case 'footnote':
      return element('sup', {}, [text(inset.label)]);
    case 'omission':
      return element('span', { className: ['omitted'] }, [text(inset.written.slice(1, -1))]);
    case 'text':
      return text(inset.text);
  }
}

export function savepointReference(id: string, { mentions, urls }: LinkTargets, isCurrent = false): ElementContent {
  const savepoint = mentions.get(id);
  if (!savepoint) return text(id);
  const className = ['mark', savepoint.family, savepoint.status];
  const mark = element('svg', { className, viewBox: '-8 -8 16 16', ariaHidden: 'true' }, [
    element('use', { href: `#mark-${savepoint.family}` }, []),
  ]);
  const properties = { className: ['tag', savepoint.family], dataSavepoint: id };
  const headline = shortened(savepoint.headline, 300);
  return isCurrent
    ? element('strong', properties, [mark, text('This savepoint')])
    : element('a', { ...properties, href: urls.savepoint(id) }, [
        mark,
        RIGHT_TO_LEFT.test(headline) ? element('bdi', {}, [text(headline)]) : text(headline),
      ]);
}
