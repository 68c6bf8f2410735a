import { type Face, FONT_SIZES, type Measure } from '../chart/text-fit.js';

const MAX_REMEMBERED = 20_000;

/** Measures text in the page's own faces, once they have loaded, so `customCss` may change them. */
export async function measurerFor(element: HTMLElement): Promise<Measure> {
  const style = getComputedStyle(element);
  const fontOf = (face: Face) =>
    `${FONT_SIZES[face]}px ${style.getPropertyValue(face === 'note' ? '--trail-font-ui' : '--trail-font-text')}`;
  const fonts = { headline: fontOf('headline'), step: fontOf('step'), note: fontOf('note') };
  await Promise.allSettled(Object.values(fonts).map((font) => document.fonts.load(font)));

  // The canvas is never shown. It measures text without making the browser lay the page out.
  const ruler = document.createElement('canvas').getContext('2d');
  const widths = new Map<string, number>();
  document.fonts.addEventListener('loadingdone', () => widths.clear());
  return (text, face) => {
    let width = widths.get(face + text);
    if (width === undefined && ruler) {
      if (widths.size > MAX_REMEMBERED) widths.clear();
      ruler.font = fonts[face];
      width = ruler.measureText(text).width;
      widths.set(face + text, width);
    }
    return width ?? 0;
  };
}
