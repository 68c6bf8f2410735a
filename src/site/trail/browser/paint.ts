// Marks and cells go on a canvas, because thousands of elements cannot be moved sixty times a second.

import { formatCount } from '../../../common/wording.js';
import { FAMILIES, type Family } from '../../../trail/types.js';
import type { Track } from '../chart/frame.js';
import { type ChartLayout, type Coordinates, positionOf, type Spot, visibleSpots } from '../chart/layout.js';
import type { Point } from '../chart/points.js';
import type { Scene } from '../chart/scene.js';
import { type Span, shareOf } from '../chart/span.js';
import { ticksFor } from './axis.js';
import type { Palette } from './palette.js';

export interface Painting {
  context: CanvasRenderingContext2D;
  palette: Palette;
  scene: Scene;
  layout: ChartLayout;
  span: Span;
  /** Those that are near the screen. */
  tracks: Track[];
}

const [UNLIT, NOT_YET] = [0.42, 0.16];

export function paint(painting: Painting): void {
  const { layout, span, tracks } = painting;
  paintGrid(painting);
  const spots = tracks.flatMap((track) => visibleSpots(layout, track, span));
  const cells = spots.filter(({ bands }) => bands);
  // Changing colour costs more than a rectangle does, so each family's bands go together.
  for (const family of FAMILIES) paintBands(painting, cells, family);
  for (const spot of spots) paintSpot(painting, spot, positionOf(spot, layout.frame, span));
}

/** How strongly a savepoint is drawn, from 0 to 1. */
export function strengthOf({ isKnown, lineage }: Scene, point: Point): number {
  if (!isKnown(point)) return NOT_YET;
  return lineage.size > 1 && !lineage.has(point) ? UNLIT : 1;
}

function paintGrid({ context, palette, layout: { frame }, span, tracks }: Painting): void {
  const { width, height, timeWidth } = frame;
  const xOf = (at = span.from) => Math.min(Math.max(shareOf(span, at), 0), 1) * timeWidth;
  context.fillStyle = palette.colour('rule');
  context.globalAlpha = 0.45;
  for (const { share } of ticksFor(frame, span)) context.fillRect(Math.round(share * timeWidth), 0, 1, height);
  if (timeWidth > 0) context.fillRect(timeWidth, 0, width - timeWidth, height);

  context.globalAlpha = 1;
  for (const { lane, line, top, dated } of tracks) {
    if (frame.isRoomy && top > 0) context.fillRect(0, top, width, 1);
    if (frame.isRoomy || lane.kind === 'heading') continue;
    context.fillRect(0, line, timeWidth, 1);
    const [start, end] = [xOf(dated[0]?.at), xOf(dated.at(-1)?.at)];
    if (lane.kind === 'thread') context.fillRect(start, line - 2, end - start, 5);
  }
}

function paintBands(
  { context, palette, scene, layout: { frame }, span }: Painting,
  cells: Spot[],
  family: Family,
): void {
  // A wider cell of one savepoint would pass for a milestone.
  const width = Math.ceil(frame.pitch * 0.55);
  context.fillStyle = palette.colour(family);
  for (const cell of cells) {
    const band = cell.bands?.find((candidate) => candidate.family === family);
    if (!band) continue;
    const { x, y } = positionOf(cell, frame, span);
    context.globalAlpha = Math.min(strengthOf(scene, cell.points[0]), scene.lineage.size > 1 ? UNLIT : 1);
    context.fillRect(Math.round(x - width / 2), y + band.top, width, band.height);
  }
}

/** Over a cell go its count, if there is room, and the mark of a lit savepoint that it holds. */
function paintSpot(painting: Painting, { bands, points, room }: Spot, position: Coordinates): void {
  const { context, palette, scene, layout } = painting;
  const { pitch } = layout.frame;
  const marked = bands ? scene.selected && points.find((point) => scene.lineage.has(point)) : points[0];
  if (marked) paintMark(painting, marked, position);
  if (!bands || !room || room[1] < 3 * pitch) return;
  context.globalAlpha = strengthOf(scene, points[0]);
  context.font = palette.uiFont;
  context.fillStyle = palette.colour('text');
  context.fillText(formatCount(points.length), position.x + pitch * 0.6, position.y - 4);
}

function paintMark({ context, palette, scene }: Painting, point: Point, { x, y }: Coordinates): void {
  const sprite = palette.sprite(point.family, scene.statusOf(point));
  if (!sprite) return;
  const size = sprite.width / devicePixelRatio;
  const onPixel = (centre: number) => Math.round((centre - size / 2) * devicePixelRatio) / devicePixelRatio;
  context.globalAlpha = strengthOf(scene, point);
  context.drawImage(sprite, onPixel(x), onPixel(y), size, size);
}
