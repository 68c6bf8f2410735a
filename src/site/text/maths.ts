import type { ElementContent } from 'hast';
import { sanitize } from 'hast-util-sanitize';
import { htmlToHast } from 'satteri';
import temml from 'temml';
import { ALLOWED_MATHML } from './allowed-html.js';
import { element, text } from './elements.js';

/** A formula as MathML, or its source if it cannot be typeset. */
export function typeset(tex: string, isBlock: boolean, written: string): ElementContent {
  try {
    const tree = sanitize(
      htmlToHast(temml.renderToString(tex, { displayMode: isBlock, throwOnError: true }), { fragment: true }),
      ALLOWED_MATHML,
    );
    const math = 'children' in tree ? tree.children[0] : undefined;
    // A wide formula scrolls, and so must be within reach of the keyboard.
    if (math?.type === 'element')
      return isBlock ? element('span', { className: ['formula'], tabIndex: 0 }, [math]) : math;
  } catch {
    // The TeX has a mistake, or a command that Temml lacks.
  }
  return element('code', { className: ['as-written'] }, [text(written)]);
}
