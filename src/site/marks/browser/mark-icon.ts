import type { Family, Status } from '../../../trail/types.js';

const SVG = 'http://www.w3.org/2000/svg';

/** The same element that Mark.astro writes. */
export function markIcon(family: Family, status: Status): SVGElement {
  const icon = document.createElementNS(SVG, 'svg');
  icon.setAttribute('class', `mark ${family} ${status}`);
  icon.setAttribute('viewBox', '-8 -8 16 16');
  icon.setAttribute('aria-hidden', 'true');
  icon.appendChild(document.createElementNS(SVG, 'use')).setAttribute('href', `#mark-${family}`);
  return icon;
}
