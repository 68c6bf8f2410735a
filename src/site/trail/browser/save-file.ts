import { select } from 'd3-selection';
import { counted } from '../../../common/wording.js';
import { find } from '../../shared/browser/dom.js';
import { download } from '../../shared/browser/download.js';
import { AXIS_HEIGHT, drawAxis, drawGrid, drawRows, type Group } from './draw.js';
import type { Picture } from './picture.js';
import { loadTexts } from './texts.js';

const MARGIN = 24;
/** About 250 rows. Few programs will open a taller picture. */
const MAX_HEIGHT = 12_000;
const STYLES =
  'fill fill-opacity stroke stroke-width stroke-opacity stroke-dasharray stroke-linejoin opacity font-family font-size font-weight font-style text-anchor'.split(
    ' ',
  );

/** Saves the view as an SVG file that needs neither the site's stylesheet nor its fonts. */
export function enableSaving(root: HTMLElement, picture: Picture): void {
  find('button[name="save"]', root).addEventListener('click', async () => {
    download('trail.svg', 'image/svg+xml', await svgOf(root, picture));
  });
}

async function svgOf(root: HTMLElement, picture: Picture): Promise<string> {
  const { store } = picture;
  await loadTexts(
    store.frame.rows.flatMap(({ row, top }) => (row.kind === 'matter' && top < MAX_HEIGHT ? row.points : [])),
  );
  const fonts = await embeddedFonts();

  // The saved picture has no card, so the rows are stacked without the gap that was left for it.
  let height = 0;
  const rows = picture.rowsBetween(0, MAX_HEIGHT).map((row) => {
    height += row.height;
    return { ...row, top: height - row.height };
  });
  const leftOut = store.frame.rows.length - rows.length;
  const size = { width: store.frame.width + 2 * MARGIN, height: height + AXIS_HEIGHT + 2 * MARGIN };
  const svg = select(root).append('svg').attr('viewBox', `0 0 ${size.width} ${size.height}`);
  svg.attr('width', size.width).attr('height', size.height).append('title').text(document.title);
  svg.append('rect').attr('class', 'paper').attr('width', size.width).attr('height', size.height);
  const groupAt = (top: number) => svg.append('g').attr('transform', `translate(${MARGIN},${top})`) as unknown as Group;
  drawAxis(groupAt(MARGIN), picture);
  drawGrid(groupAt(MARGIN + AXIS_HEIGHT), picture, 0, height);
  drawRows(groupAt(MARGIN + AXIS_HEIGHT), rows, store, false);
  if (leftOut > 0) {
    const note = groupAt(size.height - MARGIN / 3)
      .append('text')
      .attr('class', 'note');
    note.text(`${counted(leftOut, 'more row does', 'more rows do')} not fit. Filter the trail to save the rest.`);
  }

  const element = svg.node() as SVGSVGElement;
  const styled = [...element.querySelectorAll('rect, path, circle, text, tspan')].map((part) => {
    const style = getComputedStyle(part);
    return { part, values: STYLES.map((name) => [name, style.getPropertyValue(name)] as const) };
  });
  element.remove();
  for (const { part, values } of styled) for (const [name, value] of values) part.setAttribute(name, value);
  // As text, since the page's policy would refuse a style element even outside the page.
  return new XMLSerializer().serializeToString(element).replace('<title>', () => `<style>${fonts}</style><title>`);
}

/** The fonts that the page has loaded, as rules with the files embedded. Labels were fitted in these faces. */
async function embeddedFonts(): Promise<string> {
  const used = performance
    .getEntriesByType('resource')
    .map(({ name }) => name)
    .filter((url) => url.endsWith('.woff2'));
  const faces = facesIn([...document.styleSheets]);
  const embedded = [...new Set(used)].map(async (url) => {
    const face = faces.find(({ cssText }) => cssText.includes(url.slice(url.lastIndexOf('/') + 1)));
    const bytes = new Uint8Array(await (await fetch(url)).arrayBuffer());
    const data = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
    return face?.cssText.replace(/src:[^;]*/, `src: url(data:font/woff2;base64,${data})`) ?? '';
  });
  const fetched = (await Promise.allSettled(embedded)).map((result) =>
    result.status === 'fulfilled' ? result.value : '',
  );
  // A single file's stylesheets have their fonts in them already.
  return [...fetched, ...facesIn(document.adoptedStyleSheets).map(({ cssText }) => cssText)].join('');
}

function facesIn(sheets: CSSStyleSheet[]): CSSFontFaceRule[] {
  return sheets.flatMap((sheet) => [...sheet.cssRules]).filter((rule) => rule instanceof CSSFontFaceRule);
}
