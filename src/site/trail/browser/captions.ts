// Where there is room, a mark is given the start of its headline.
import { shortened } from '../../../common/wording.js';
import { type Caption, captionsOf } from '../chart/captions.js';
import type { Point } from '../chart/points.js';
import { type Painting, strengthOf } from './paint.js';
import { hasText, loadTexts, textOf } from './texts.js';

/** Words that fail to load must not be asked for again with every frame. */
const asked = new Set<Point>();

/** @param repaint Called when words that were missing have arrived. */
export function paintCaptions(painting: Painting, repaint: () => void): void {
  const captions = captionsOf(painting.layout, painting.tracks, painting.span);
  const missing = captions.map(({ point }) => point).filter((point) => !hasText(point));
  const unasked = missing.filter((point) => !asked.has(point));
  for (const point of unasked) asked.add(point);
  if (unasked.length > 0) loadTexts(unasked).then(repaint);
  for (const caption of captions) if (hasText(caption.point)) paintCaption(painting, caption);
}

function paintCaption({ context, palette, scene }: Painting, { point, x, y, room, side }: Caption): void {
  context.font = palette.textFont;
  const text = fitted(textOf(point).headline, room, context);
  const { width } = context.measureText(text);
  const left = side === 'right' ? x : x - width;
  context.globalAlpha = 1;
  context.fillStyle = palette.colour('background');
  context.fillRect(left - 3, y - 9, width + 6, 19);
  context.globalAlpha = strengthOf(scene, point);
  context.fillStyle = palette.colour(scene.statusOf(point) === 'standing' ? 'text' : 'quiet');
  context.fillText(text, left, y + 4);
}

function fitted(headline: string, room: number, context: CanvasRenderingContext2D): string {
  let text = headline;
  for (let limit = Math.floor(room / 5); limit > 0; limit -= 4) {
    text = shortened(headline, limit);
    if (context.measureText(text).width <= room) break;
  }
  return text;
}
