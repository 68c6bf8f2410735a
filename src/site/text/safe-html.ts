import type { Element, ElementContent, Properties, RootContent } from 'hast';

const PLAIN_TAGS = new Set('p br hr em strong del code pre blockquote ul li thead tbody tr th td'.split(' '));
const LIVE_LINK = /^(https?:\/\/|mailto:)/i;
const MAX_NESTING = 256;

export class NestedTooDeeply extends Error {}

/**
 * Rebuilds rendered Markdown from a short list of elements, and copies no attribute.
 * Raw HTML becomes text, and an image becomes a link, so that a page asks nothing of another origin.
 */
export function makeSafe(
  nodes: RootContent[],
  onText: (text: string) => ElementContent[],
  depth = 0,
): ElementContent[] {
  if (depth > MAX_NESTING) throw new NestedTooDeeply();
  return nodes.flatMap((node) => {
    if (node.type === 'element') return safeElement(node, makeSafe(node.children, onText, depth + 1));
    if (!('value' in node)) return [];
    const isHtmlBlock = node.type !== 'text' && depth === 0;
    return isHtmlBlock ? [element('p', { className: ['as-written'] }, onText(node.value))] : onText(node.value);
  });
}

export function element(tagName: string, properties: Properties, children: ElementContent[]): Element {
  return { type: 'element', tagName, properties, children };
}

export function text(value: string): ElementContent {
  return { type: 'text', value };
}

function safeElement({ tagName, properties }: Element, children: ElementContent[]): ElementContent[] {
  if (PLAIN_TAGS.has(tagName)) return [element(tagName, {}, children)];
  // A message's headings would break the outline of the page that quotes it.
  if (/^h[1-6]$/.test(tagName)) return [element('p', { className: ['heading'] }, children)];
  switch (tagName) {
    case 'a':
      return link(properties.href, children);
    case 'img':
      return link(properties.src, [text(properties.alt ? `Image: ${properties.alt}` : 'Image')]);
    case 'input':
      return [text(properties.checked ? '☑' : '☐')];
    case 'ol':
      return [element('ol', { start: Number(properties.start) || undefined }, children)];
    case 'table':
      // A wide table scrolls, and so must be within reach of the keyboard.
      return [element('div', { className: ['scrolls'], tabIndex: 0 }, [element('table', {}, children)])];
    default:
      return children;
  }
}

function link(target: Properties[string], children: ElementContent[]): ElementContent[] {
  const href = String(target);
  if (!LIVE_LINK.test(href) || /\[masked\]|%5Bmasked%5D/.test(href)) return children;
  return [element('a', { href, rel: ['nofollow', 'noreferrer'] }, children.length > 0 ? children : [text(href)])];
}
