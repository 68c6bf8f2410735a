import type { LinkType } from '../../archive/types.js';
import type { Family, Link } from '../../trail/types.js';
import { type Layout, type Position, positionOf } from './layout.js';
import type { Point } from './points.js';
import type { Scene } from './scene.js';
import type { Span } from './span.js';

export interface Arc {
  path: string;
  family: Family;
  basis: Link['basis'];
}

const LINK_FAMILIES: Record<LinkType, Family> = {
  revises: 'revision',
  'drifts-from': 'drift',
  answers: 'drift',
  'builds-on': 'other',
};

/** More lines than this hide more than they show. */
const MAX_UNLIT_ARCS = 80;
/** Zoomed in, a link's far end is millions of pixels away, and a browser would work out every dash. */
const OVERHANG = 1500;
const MAX_RISE = 26;

/** The links of the selected savepoint's lineage. With nothing selected it is all links, while they are few. */
export function arcsOf({ chart, shown, selected, lineage, isKnown }: Scene, layout: Layout, span: Span): Arc[] {
  const { frame, spotOf } = layout;
  const endOf = (point: Point | undefined) => {
    const spot = point && isKnown(point) ? spotOf.get(point) : undefined;
    return spot && (selected || !spot.bands) ? positionOf(spot, frame, span) : undefined;
  };
  const arcs = new Map<string, Arc>();
  for (const point of selected ? lineage : shown) {
    for (const { to, type, basis } of point.links) {
      const later = endOf(point);
      const earlier = later && endOf(chart.byId.get(to ?? ''));
      if (!later || !earlier || !crossesView(earlier, later, frame.width)) continue;
      const family = LINK_FAMILIES[type];
      const path = curve(earlier, later, family === 'drift' ? 1 : -1, frame.width);
      arcs.set(`${path} ${basis}`, { path, family, basis });
    }
    if (!selected && arcs.size > MAX_UNLIT_ARCS) return [];
  }
  return [...arcs.values()];
}

function crossesView(a: Position, b: Position, width: number): boolean {
  return Math.max(a.x, b.x) > 0 && Math.min(a.x, b.x) < width && (a.x !== b.x || a.y !== b.y);
}

/** Revisions arch over their lane and drifts hang under it, so that the two are told apart without colour. */
function curve(a: Position, b: Position, side: number, width: number): string {
  const near = (x: number) => Math.min(Math.max(x, -OVERHANG), width + OVERHANG);
  const [start, end] = [near(a.x), near(b.x)];
  const rise = side * Math.min(MAX_RISE, 10 + Math.abs(end - start) / 8);
  const lead = (end - start) / 5;
  const rounded = (...numbers: number[]) => numbers.map((number) => number.toFixed(1)).join(' ');
  return `M${rounded(start, a.y)}C${rounded(start + lead, a.y + rise, end - lead, b.y + rise, end, b.y)}`;
}
