// How a message's Markdown changes when a page quotes it. This is about looks: the sanitiser runs afterwards.
import type { Element, ElementContent, Properties, RootContent } from 'hast';
import { element, text } from './elements.js';

const WEB_LINK = /^(?:https?:\/\/|mailto:)/i;
const MASKED = /\[masked\]|%5Bmasked%5D/;
const MAX_NESTING = 256;

export class NestedTooDeeply extends Error {}

/** Raw HTML shows as the text that was typed, and an image becomes a link. */
export function asQuoted(nodes: RootContent[], depth = 0): ElementContent[] {
  if (depth > MAX_NESTING) throw new NestedTooDeeply();
  return nodes.flatMap((node) => {
    if (node.type === 'element') return quotedElement(node, asQuoted(node.children, depth + 1));
    if (!('value' in node)) return [];
    const isHtmlBlock = node.type !== 'text' && depth === 0;
    return isHtmlBlock ? element('p', { className: ['as-written'] }, [text(node.value)]) : text(node.value);
  });
}

function quotedElement({ tagName, properties }: Element, children: ElementContent[]): ElementContent[] {
  // A message's headings would break the outline of the page that quotes it.
  if (/^h[1-6]$/.test(tagName)) return [element('p', { className: ['heading'] }, children)];
  switch (tagName) {
    case 'a':
      return link(properties.href, children);
    case 'img':
      return link(properties.src, [text(properties.alt ? `Image: ${properties.alt}` : 'Image')]);
    case 'input':
      return [text(properties.checked ? '☑' : '☐')];
    case 'table':
      // A wide table scrolls, and so must be within reach of the keyboard.
      return [element('div', { className: ['scrolls'], tabIndex: 0 }, [element('table', {}, children)])];
    default:
      return [element(tagName, properties, children)];
  }
}

/** A relative or masked address leads nowhere from here, so only its words are kept. */
function link(target: Properties[string], children: ElementContent[]): ElementContent[] {
  // The sanitiser knows a scheme only in lower case.
  const href = String(target).replace(WEB_LINK, (scheme) => scheme.toLowerCase());
  if (!WEB_LINK.test(href) || MASKED.test(href)) return children;
  return [element('a', { href, rel: ['nofollow', 'noreferrer'] }, children.length > 0 ? children : [text(href)])];
}
