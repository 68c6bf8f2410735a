// Draws Mermaid as SVG. The colours come from diagram.css, so one drawing suits light and dark.
import { renderMermaidSVG } from 'beautiful-mermaid';
import type { Element } from 'hast';
import { sanitize } from 'hast-util-sanitize';
import { htmlToHast } from 'satteri';
import { digest } from '../../common/digest.js';
import { attempt } from '../../common/errors.js';
import { ALLOWED_SVG } from './allowed-html.js';
import { textIn } from './elements.js';
import { contentOf, inPlainMermaid } from './mermaid-source.js';

const KINDS = /^(?:graph|flowchart|stateDiagram(?:-v2)?|sequenceDiagram|classDiagram|erDiagram)\b/;
/** The time that a layout takes grows much faster than the diagram. */
const MAX_LINES = 250;
/** A drawing shrinks to fit its column until its text is this much smaller, and then scrolls. */
const MIN_SCALE = 0.7;
const COLOUR = /^(?:#[\da-f]{3,8}|[a-z]+|(?:rgb|hsl)a?\([\d\s.,%]+\))$/i;

/** Nothing for a kind that cannot be drawn, or if the drawing would not say all that its source does. */
export function drawn(written: string): Element | undefined {
  const source = inPlainMermaid(written);
  if (!KINDS.test(source) || source.split('\n').length > MAX_LINES) return undefined;
  const markup = attempt(() => renderMermaidSVG(source, { padding: 8 }));
  const tree = markup ? sanitize(htmlToHast(markup, { fragment: true }), ALLOWED_SVG) : undefined;
  const svg = tree && 'children' in tree ? tree.children[0] : undefined;
  if (svg?.type !== 'element' || !showsAll(svg, source)) return undefined;

  fitToPage(svg, digest(source));
  const width = Number(svg.properties.width);
  const least = `at-least-${Math.min(Math.round((width * MIN_SCALE) / 200), 10)}`;
  return { ...svg, properties: { ...svg.properties, className: [least], role: 'img', ariaLabel: 'Diagram' } };
}

function showsAll(svg: Element, source: string): boolean {
  const [shown, { words, links }] = [textIn(svg), contentOf(source)];
  const lines = svg.children.filter((child) => child.type === 'element' && child.tagName === 'polyline');
  return shown.trim() !== '' && lines.length >= links && words.every((word) => shown.includes(word));
}

/** Ids must not collide with another drawing's, and an author's colours were chosen for a white page. */
function fitToPage({ tagName, properties, children }: Element, prefix: string): void {
  if (properties.id) properties.id = `${prefix}-${properties.id}`;
  for (const name of ['markerStart', 'markerEnd']) {
    const id = /^url\(#([\w-]+)\)$/.exec(String(properties[name]))?.[1];
    properties[name] = id && `url(#${prefix}-${id})`;
  }
  for (const name of ['fill', 'stroke']) {
    const colour = String(properties[name] ?? 'none');
    if (/^(?:none|var\(--[\w-]+\))$/.test(colour)) continue;
    const share = name === 'fill' ? '25%, var(--bg)' : '70%, var(--fg)';
    const isText = tagName === 'text' || !COLOUR.test(colour);
    properties[name] = isText ? 'var(--fg)' : `color-mix(in srgb, ${colour} ${share})`;
  }
  for (const child of children) if (child.type === 'element') fitToPage(child, prefix);
}
