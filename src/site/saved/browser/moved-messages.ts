// A Save Point from the first release may name a message by an id that it no longer has. What is stored never changes.
import type { Position } from '../../../archive/types.js';
import { fetchJson } from '../../shared/browser/fetch.js';
import { urls } from '../../shared/browser/page.js';
import type { SavePoint } from '../save-point.js';

let loading: Promise<[formerId: string, Position][]> | undefined;

export async function withPresentPositions(savePoints: SavePoint[]): Promise<SavePoint[]> {
  if (savePoints.some(({ position }) => position)) {
    loading ??= fetchJson<[string, Position][]>(urls.file('moved-messages.json')).catch(() => []);
  }
  const places = new Map(await loading);
  return savePoints.map((savePoint) => {
    const { position } = savePoint;
    const place = position && places.get(position.message);
    if (!place) return savePoint;
    const { conversation, branch: message, depth } = place;
    return { ...savePoint, position: { ...position, conversation, message, depth } };
  });
}
