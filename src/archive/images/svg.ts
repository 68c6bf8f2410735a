// An SVG is a document: it can run scripts, load other files, and carry its editor's notes. Only the drawing is kept.
import { escapeUTF8 } from 'entities';
import { parseDocument } from 'htmlparser2';
import { find, html, svg } from 'property-information';

type Node = ReturnType<typeof parseDocument>['children'][number];

const DRAWN = new RegExp(
  `^(?:${[
    'svg|g|defs|use|symbol|switch|style|path|rect|circle|ellipse|line|polyline|polygon|text|tspan|textPath|image',
    'marker|pattern|mask|clipPath|linearGradient|radialGradient|stop|filter|fe(?!Image)[A-Z][a-zA-Z]+',
    // Diagram editors write their labels as HTML.
    'foreignObject|div|span|p|br|hr|b|i|u|s|em|strong|font|sub|sup|code|pre|ul|ol|li|h[1-6]|table|tbody|tr|td|th',
  ].join('|')})$`,
);
/** Of the standard attributes, these run code, load a file, or hold words that the picture does not show. */
const DROPPED_ATTRIBUTE = /^(?:on|data|aria-|content$|src|background$|title$|name$|xmlns$)|:(?!space$)/i;
const LOADS =
  /@import[^;]*|(?:url|src|image-set)\((?!\s*["']?(?:#|data:(?:font\/|application\/(?:x-)?font)))[^)]*\)?/gi;
const EMBEDDED = /^data:image\/(?:png|jpe?g|gif|webp|svg\+xml);base64,/i;
const [SVG, XHTML] = ['http://www.w3.org/2000/svg', 'http://www.w3.org/1999/xhtml'];
const CSS_COMMENT = /\/\*.*?(?:\*\/|$)/gs;

/** @param cleanPicture For the pictures inside it. Takes and gives a data URL. */
export async function cleanSvg(source: string, cleanPicture: (url: string) => Promise<string>): Promise<string> {
  async function written(node: Node, parent: string): Promise<string> {
    if (node.type === 'text') return escapeUTF8(parent === 'style' ? withoutLoading(node.data) : node.data);
    if (!('children' in node)) return '';
    const name = 'name' in node ? node.name.replace(/^svg:/, '') : undefined;
    const content = async (within: string) =>
      (await Promise.all(node.children.map((child) => written(child, within)))).join('');
    // A link's words stay, and so do those of a CDATA section.
    if (name === undefined || name === 'a') return content(parent);
    if (!DRAWN.test(name) || !('attribs' in node)) return '';

    const attributes = await Promise.all(Object.entries(node.attribs).map((pair) => attribute(...pair, name)));
    const namespace = name === 'svg' ? SVG : parent === 'foreignObject' ? XHTML : undefined;
    return `<${name}${namespace ? ` xmlns="${namespace}"` : ''}${attributes.join('')}>${await content(name)}</${name}>`;
  }

  async function attribute(name: string, value: string, element: string): Promise<string> {
    if (/^(?:\w+:)?href$/.test(name)) {
      if (element === 'image' && EMBEDDED.test(value)) return ` href="${await cleanPicture(value)}"`;
      return value.startsWith('#') ? ` href="${escapeUTF8(value)}"` : '';
    }
    const isKept = [svg, html].some((schema) => find(schema, name).defined) && !DROPPED_ATTRIBUTE.test(name);
    return isKept ? ` ${name}="${escapeUTF8(withoutLoading(value))}"` : '';
  }

  const root = parseDocument(source, { xmlMode: true }).children.find((node) => 'attribs' in node);
  if (!root || !/^(?:svg:)?svg$/.test(root.name)) throw new Error('It is no SVG.');
  // An element may have had its address under both names.
  return (await written(root, '')).replace(/( href="[^"]*")([^<>]*?) href="[^"]*"/g, '$1$2');
}

function withoutLoading(css: string): string {
  return css.replaceAll('\\', '').replace(CSS_COMMENT, ' ').replace(LOADS, 'none');
}
