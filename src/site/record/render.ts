// A record is the page's own text, so unlike a quoted message it has real headings, and links that lead somewhere.
import type { ElementContent } from 'hast';
import { hastToHtml } from 'satteri';
import type { PublishedImage } from '../../archive/types.js';
import { decoded } from '../../common/address.js';
import { element, textIn } from '../text/elements.js';
import { renderDocument } from '../text/markdown.js';
import type { Urls } from '../urls.js';
import type { Citations } from './citations.js';

export interface Heading {
  id: string;
  /** From 2, since the title is the first. */
  level: number;
  text: string;
}

/**
 * A heading with one of these ids gets a prefix. Changing the list would move published anchors, so any other id on a
 * savepoint's page must hold a colon, which no heading's id does.
 */
const PAGE_IDS =
  /^(?:main|announcer|contents|cited-by|links|related|thread|excerpt|outcome|undo|inbox|selection(?:-count)?|owner-panel|edit-title|project-names|mark-\w+)$/;
const CODE_OR_WIKILINK = /(`+)[\s\S]*?\1|(?<!!)\[\[([^[\]|#\n]+)(?:#([^[\]|\n]+))?\]\]/g;

export async function renderRecord(body: string, targets: Citations['targets'], images: PublishedImage[], urls: Urls) {
  const linkTo = (href: string) => {
    const [address = '', anchor] = href.split('#');
    const fragment = anchor ? `#${idOf(decoded(anchor))}` : '';
    if (address === '') return fragment || undefined;
    const target = targets.get(address) ?? targets.get(decoded(address));
    return target && urls.savepoint(target) + fragment;
  };
  const imageAt = (address: string) => {
    const { file, width, height } = images.find((image) => image.address === decoded(address)) ?? {};
    return file ? { src: urls.image(file), width, height } : undefined;
  };
  const linked = body.replace(CODE_OR_WIKILINK, (written, _, name?: string, anchor = '') =>
    name && targets.has(name) ? `[${name}](<${name}#${anchor}>)` : written,
  );
  const outline: Heading[] = [];
  const nodes = withHeadings(await renderDocument(linked, { mentions: new Map(), urls }, { linkTo, imageAt }), outline);
  return { html: hastToHtml(nodes), outline };
}

/** Levels are counted afresh, so that none is skipped. */
function withHeadings(nodes: ElementContent[], outline: Heading[]): ElementContent[] {
  let above: number[] = [];
  const uses = new Map<string, number>();
  return nodes.map((node) => {
    if (node.type !== 'element' || !node.properties.dataLevel) return node;
    const written = Number(node.properties.dataLevel);
    above = [...above.filter((level) => level < written), written];
    const text = textIn(node);
    const count = uses.get(idOf(text)) ?? 0;
    uses.set(idOf(text), count + 1);
    const heading = { id: idOf(text) + (count > 0 ? `-${count}` : ''), level: Math.min(above.length + 1, 6), text };
    outline.push(heading);
    return element(
      `h${heading.level}`,
      { id: heading.id, className: ['heading'], dir: node.properties.dir },
      node.children,
    );
  });
}

/** As GitHub makes it, so that the anchors which people wrote still fit. AsciiDoc's `_a_b` is its `a-b`. */
function idOf(heading: string): string {
  const words = heading.startsWith('_') ? heading.slice(1).replaceAll('_', ' ') : heading;
  const id = words
    .trim()
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}_ -]/gu, '')
    .replaceAll(' ', '-');
  return id === '' || PAGE_IDS.test(id) ? `section-${id}` : id;
}
