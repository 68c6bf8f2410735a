// Finds the words in a drawing that `cleanSvg` has written, in which every text and every value is escaped.
import { decodeXML, escapeUTF8 } from 'entities';
import { memoize } from '../../common/memoize.js';

type Change = (words: string) => string;

const PART = /(?<=<style[^<>]*>)(?<css>[^<]+)|(?<=>)[^<]+|(?<= (?<attribute>[\w:-]+)=")[^"]+(?="[^<>]*>)/g;
const LABEL = /<(text|foreignObject)\b.*?<\/\1>/gs;
const TEXT = /(?<=>)[^<]+/g;
/** Coordinates say nothing, and can look like a phone or card number. */
const GEOMETRY = /^(?:d|points|viewBox|values|\w*transform|stroke-dasharray|[cdfr]?[xy][12]?|r|width|height)$/i;
const NUMBERS = /^(?:matrix|translate|scale|rotate|skew[XY]|[-+.,%()\s\d]|[a-z](?![a-z]{2}))*$/i;
/** The name of one of CSS's own properties, an embedded font, and a number with decimals. */
const CSS_SYNTAX =
  /((?<=^|[{;])\s*-?[a-z][a-z-]*\s*:(?=[^{}]*(?:[;}]|$))|;base64,[\w+/=]+|(?<![\w.])\d*\.\d{4,}(?![\w.]))/;
const DRAWING = 'data:image/svg+xml;base64,';

/** The drawing with its words changed, as by a mask: those that it shows, and those in its attributes and styles. */
export function withWords(svg: string, changeAny: Change): string {
  const change = memoize((words: string) => (/\p{L}|\d{3}/u.test(words) ? changeAny(words) : words));
  const inCss = (css: string) =>
    css
      .split(CSS_SYNTAX)
      .map((piece, at) => (at % 2 === 0 ? change(piece) : piece))
      .join('');

  function inAttribute(name: string, value: string): string {
    if (name === 'xmlns' || (GEOMETRY.test(name) && NUMBERS.test(value))) return value;
    if (name === 'style') return inCss(value);
    if (name !== 'href' || value.startsWith('#')) return change(value);
    if (!value.startsWith(DRAWING)) return value;
    const inner = Buffer.from(value.slice(DRAWING.length), 'base64').toString();
    return DRAWING + Buffer.from(withWords(inner, changeAny)).toString('base64');
  }

  return svg
    .replace(LABEL, (label) => withPiecesJoined(label, change))
    .replace(PART, (found, ...rest) => {
      const [{ css, attribute }, text] = [rest.at(-1), decodeXML(found)];
      return escapeUTF8(css ? inCss(text) : attribute ? inAttribute(attribute, text) : change(text));
    });
}

/** An editor splits a label where it wraps or changes style. If that cuts what must change, the label becomes one piece. */
function withPiecesJoined(label: string, change: Change): string {
  const pieces = (label.match(TEXT) ?? []).map((piece) => decodeXML(piece));
  const gap = [' ', ''].find((one) => pieces.length > 1 && change(pieces.join(one)) !== pieces.map(change).join(one));
  if (gap === undefined) return label;
  const texts = [escapeUTF8(pieces.join(gap))];
  return label.replace(TEXT, (piece) => (piece.trim() && texts.pop()) || '');
}
