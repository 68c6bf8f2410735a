// A Save Point from the first release may name a message by an id that it no longer has. What is stored never changes.
import type { Position } from '../../../archive/types.js';
import { once } from '../../../common/memoize.js';
import { fetchJson } from '../../shared/browser/fetch.js';
import { urls } from '../../shared/browser/page.js';
import type { SavePoint } from '../save-point.js';

const movedMessages = once(() =>
  fetchJson<[formerId: string, Position][]>(urls.file('moved-messages.json')).catch(() => []),
);

export async function withPresentPositions(savePoints: SavePoint[]): Promise<SavePoint[]> {
  if (!savePoints.some(({ position }) => position)) return savePoints;
  const places = new Map(await movedMessages());
  return savePoints.map((savePoint) => {
    const { position } = savePoint;
    const place = position && places.get(position.message);
    if (!place) return savePoint;
    const { conversation, branch: message, depth } = place;
    return { ...savePoint, position: { ...position, conversation, message, depth } };
  });
}
