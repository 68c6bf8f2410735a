import type { PlacedPoint } from './points.js';
import { wrapped } from './text-fit.js';

export interface StepLabel<Anchor = PlacedPoint> {
  mark: Anchor;
  text: string;
  x: number;
  width: number;
}

const NARROWEST = 110;
const WIDEST = 440;
const SPACE = 16;
const OVERHANG = 5;
/** A label's greatest width is rounded down to this, so that a pan does not cut a label afresh on every frame. */
const WIDTH_STEP = 12;

/**
 * The headlines of a row's steps, over their marks, where there is room. They never overlap: a step that is too near
 * the one before has none.
 */
export function labelsOf<Anchor extends { x: number }>(
  marks: Anchor[],
  width: number,
  textOf: (mark: Anchor) => string,
  widthOf: (text: string) => number,
): StepLabel<Anchor>[] {
  const chosen: Anchor[] = [];
  let nextFreeX = 0;
  for (const mark of marks) {
    // A label may hang to the left of its mark, so the first needs no room to the right.
    const end = Math.max(nextFreeX + NARROWEST, mark.x + OVERHANG);
    if (mark.x - OVERHANG < nextFreeX - 1 || end > width + OVERHANG) continue;
    chosen.push(mark);
    nextFreeX = Math.max(end, Math.min(mark.x + NARROWEST / 2, width)) + SPACE;
  }

  let floor = 0;
  return chosen.flatMap((mark, index) => {
    const next = chosen[index + 1];
    const limit = next ? Math.min(next.x - OVERHANG, width - NARROWEST) - SPACE : width;
    const maxWidth = Math.floor(Math.min(limit - floor, WIDEST) / WIDTH_STEP) * WIDTH_STEP;
    const [text] = wrapped(textOf(mark).replace(/\.$/, ''), maxWidth, 1, widthOf);
    if (!text) return [];
    const label = { mark, text, width: widthOf(text), x: 0 };
    label.x = Math.max(floor, Math.min(mark.x - OVERHANG, limit - label.width));
    floor = label.x + label.width + SPACE;
    return [label];
  });
}
