import type { ElementContent, RootContent } from 'hast';
import { sanitize } from 'hast-util-sanitize';
import { hastToHtml, markdownToHast } from 'satteri';
import type { Part } from '../../archive/types.js';
import { shortened } from '../../common/wording.js';
import type { Trail } from '../../trail/types.js';
import type { Urls } from '../urls.js';
import { ALLOWED_HTML } from './allowed-html.js';
import { element, text } from './elements.js';
import { asQuoted, NestedTooDeeply } from './quoted.js';

interface RenderContext {
  trail: Trail;
  urls: Urls;
  current: string | undefined;
}

/** A noncharacter. It holds a savepoint's place while the text around it is parsed, since a fence may span both. */
const PLACE = '\ufdd0';
const FEATURES = { frontmatter: false, gfm: { footnotes: false } };

export function renderParts(parts: Part[], context: RenderContext): string {
  const runs: Part[][] = [[]];
  for (const part of parts) {
    if ('gap' in part) runs.push([]);
    else runs.at(-1)?.push(part);
  }
  return runs.map((run, index) => renderRun(run, index > 0, context)).join('<p class="omitted">Text left out</p>');
}

function renderRun(run: Part[], followsGap: boolean, context: RenderContext): string {
  const source = run
    .map((part) =>
      'savepoint' in part
        ? `\n\n${PLACE}${part.savepoint}${PLACE}\n\n`
        : 'text' in part
          ? part.text.replaceAll(PLACE, '')
          : '',
    )
    .join('');
  if (source.trim() === '') return '';

  const safe = sanitize({ type: 'root', children: parse(source, followsGap) }, ALLOWED_HTML);
  return hastToHtml(withReferences('children' in safe ? safe.children : [], context));
}

function parse(source: string, followsGap: boolean): ElementContent[] {
  const tree = markdownToHast(followsGap ? withFenceReopened(source) : source, { features: FEATURES });
  try {
    return asQuoted('children' in tree ? tree.children : []);
  } catch (error) {
    if (!(error instanceof NestedTooDeeply)) throw error;
    return [element('pre', {}, [text(source)])];
  }
}

/** These are our own elements, so they go in after the sanitiser has run. */
function withReferences(nodes: RootContent[], context: RenderContext): ElementContent[] {
  return nodes.flatMap((node) => {
    if (node.type === 'element') return { ...node, children: withReferences(node.children, context) };
    if (node.type !== 'text') return [];
    return node.value.split(PLACE).map((piece, index) => (index % 2 === 1 ? reference(piece, context) : text(piece)));
  });
}

/** A cut inside a code block leaves its closing fence, which would otherwise turn the prose after it into code. */
function withFenceReopened(source: string): string {
  const fences = source.match(/^```.*/gm) ?? [];
  return fences.length % 2 === 1 && fences[0]?.trim() === '```' ? `\`\`\`\n${source}` : source;
}

function reference(id: string, { trail, urls, current }: RenderContext): ElementContent {
  const savepoint = trail.byId.get(id);
  if (!savepoint) return text(id);
  const className = ['mark', savepoint.family, savepoint.status];
  const mark = element('svg', { className, viewBox: '-8 -8 16 16', ariaHidden: 'true' }, [
    element('use', { href: `#mark-${savepoint.family}` }, []),
  ]);
  const properties = { className: ['tag', savepoint.family], dataSavepoint: id };
  return id === current
    ? element('strong', properties, [mark, text('This savepoint')])
    : element('a', { ...properties, href: urls.savepoint(id) }, [mark, text(shortened(savepoint.headline, 300))]);
}
