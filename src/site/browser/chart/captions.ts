// Where there is room, a mark is given the start of its headline.
import { shortened } from '../../../wording.js';
import { type Caption, captionsOf } from '../../chart/captions.js';
import { type Painting, strengthOf } from './paint.js';
import { hasText, loadTexts, partsOf, textOf } from './texts.js';

/** Captions are a courtesy, and not worth fetching much of a large archive for. */
const MAX_PARTS = 3;

/** @param repaint Called when words that were missing have arrived. */
export function paintCaptions(painting: Painting, repaint: () => void): void {
  const captions = captionsOf(painting.layout, painting.tracks, painting.span);
  const points = captions.map(({ point }) => point);
  if (partsOf(points).size > MAX_PARTS) return;
  const missing = points.filter((point) => !hasText(point));
  if (missing.length > 0) loadTexts(missing).then(() => missing.some(hasText) && repaint());
  for (const caption of captions) if (hasText(caption.point)) paintCaption(painting, caption);
}

function paintCaption({ context, palette, scene }: Painting, { point, x, y, room, side }: Caption): void {
  context.font = palette.textFont;
  const text = fitted(textOf(point).headline, room, context);
  const { width } = context.measureText(text);
  const left = side === 'right' ? x : x - width;
  context.clearRect(left - 3, y - 8, width + 6, 17);
  context.globalAlpha = strengthOf(scene, point);
  context.fillStyle = palette.colour(point === scene.selected ? 'text' : 'quiet');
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
