import type { Family, Link } from '../../../trail/types.js';
import { LINK_FAMILIES } from '../../marks/marks.js';
import { LINE_SPACING } from './frame.js';
import { type ChartLayout, type Coordinates, positionOf, type Spot } from './layout.js';
import type { Point } from './points.js';
import type { Scene } from './scene.js';
import type { Span } from './span.js';

export interface Arc {
  path: string;
  family: Family;
  basis: Link['basis'];
}

/** A link whose ends both have a place. */
interface Tie extends Omit<Arc, 'path'> {
  earlier: Spot;
  later: Spot;
}

/** More lines than this hide more than they show. */
const MAX_UNLIT_ARCS = 80;
/** Zoomed in, a link's far end is millions of pixels away, and a browser would work out every dash. */
const OVERHANG = 1500;
const MAX_RISE = 26;
const BEND = 10;

const knownTies = new WeakMap<ChartLayout, Tie[]>();

/** The links of the selected savepoint's lineage. With nothing selected it is all links, while they are few. */
export function arcsOf(scene: Scene, layout: ChartLayout, span: Span): Arc[] {
  const { frame } = layout;
  // A layout belongs to one scene and lasts through a pan, so its links are looked up once.
  const ties = knownTies.get(layout) ?? tiesOf(scene, layout);
  knownTies.set(layout, ties);

  const endOf = (spot: Spot) => near(positionOf(spot, frame, span), frame.width);
  const crossing = ties.filter(({ earlier, later }) => crossesView(endOf(earlier), endOf(later), frame.width));
  if (!scene.selected && crossing.length > MAX_UNLIT_ARCS) return [];
  const arcs = crossing.map(({ earlier, later, family, basis }) => {
    const [a, b] = [endOf(earlier), endOf(later)];
    return { path: frame.isRoomy ? elbow(a, b) : curve(a, b, family === 'drift' ? 1 : -1), family, basis };
  });
  // Many links between two cells are one line.
  return [...new Map(arcs.map((arc) => [`${arc.path} ${arc.basis}`, arc])).values()];
}

function tiesOf({ chart, shown, selected, lineage, isKnown }: Scene, { spotOf }: ChartLayout): Tie[] {
  const endOf = (point: Point | undefined) => {
    const spot = point && isKnown(point) ? spotOf.get(point) : undefined;
    return selected || !spot?.bands ? spot : undefined;
  };
  return (selected ? [...lineage] : shown).flatMap((point) =>
    point.links.flatMap(({ to, type, basis }) => {
      const [earlier, later] = [endOf(chart.byId.get(to ?? '')), endOf(point)];
      return earlier && later && earlier !== later ? [{ earlier, later, family: LINK_FAMILIES[type], basis }] : [];
    }),
  );
}

function crossesView(a: Coordinates, b: Coordinates, width: number): boolean {
  return Math.max(a.x, b.x) > 0 && Math.min(a.x, b.x) < width;
}

function near({ x, y }: Coordinates, width: number): Coordinates {
  return { x: Math.min(Math.max(x, -OVERHANG), width + OVERHANG), y };
}

/** Revisions arch over their lane and drifts hang under it, so that the two are told apart without colour. */
function curve(a: Coordinates, b: Coordinates, side: number): string {
  const rise = side * Math.min(MAX_RISE, 10 + Math.abs(b.x - a.x) / 8);
  const lead = (b.x - a.x) / 5;
  return `M${rounded(a.x, a.y)}C${rounded(a.x + lead, a.y + rise, b.x - lead, b.y + rise, b.x, b.y)}`;
}

/** Where every line has words, a link goes round them: down on the left, and across between two lines. */
function elbow(a: Coordinates, b: Coordinates): string {
  const [upper, lower] = a.y < b.y ? [a, b] : [b, a];
  // A longer link stands further out, so that links from neighbouring marks do not merge.
  const reach = BEND + Math.min((lower.y - upper.y) / LINE_SPACING, 12) * 2;
  const start = Math.min(a.x, b.x);
  const left = start < 0 ? start : Math.max(start - reach, 1);
  const below = lower.y + LINE_SPACING / 2 - 1;
  return [
    `M${rounded(upper.x, upper.y)}Q${rounded(left, upper.y, left, upper.y + BEND)}`,
    `V${rounded(below - BEND)}Q${rounded(left, below, left + BEND, below)}`,
    `H${rounded(Math.max(left + BEND, lower.x - BEND))}Q${rounded(lower.x, below, lower.x, lower.y)}`,
  ].join('');
}

function rounded(...numbers: number[]): string {
  return numbers.map((number) => number.toFixed(1)).join(' ');
}
