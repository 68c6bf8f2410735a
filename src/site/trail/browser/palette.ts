// The canvas takes its looks from the stylesheet, so themes and `customCss` reach it too.
import { FAMILIES, type Family, STATUSES, type Status } from '../../../trail/types.js';
import { markIcon } from '../../marks/browser/mark-icon.js';
import { MARK_PATHS } from '../../marks/marks.js';
import { create } from '../../shared/browser/dom.js';

export interface Palette {
  colour(name: Family | 'background' | 'text' | 'quiet' | 'rule'): string;
  uiFont: string;
  textFont: string;
  /** A mark drawn ahead of time, in device pixels. Copying it is several times faster than drawing it. */
  sprite(family: Family, status: Status): HTMLCanvasElement | undefined;
}

/** The box that a mark's path is drawn in, and the pitch at which it has its full size. */
const BOX = 16;
const FULL_PITCH = 14;

export function readPalette(within: HTMLElement, pitch: number): Palette {
  const style = getComputedStyle(within);
  const variable = (name: string) => style.getPropertyValue(`--trail-${name}`);
  const colours = new Map([...FAMILIES, 'background', 'text', 'quiet', 'rule'].map((name) => [name, variable(name)]));
  const scale = (pitch / FULL_PITCH) * devicePixelRatio;
  const sprites = new Map(
    FAMILIES.map((family) => [family, new Map(STATUSES.map((status) => [status, spriteOf(family, status, scale)]))]),
  );
  return {
    colour: (name) => colours.get(name) ?? 'gray',
    uiFont: `11px ${variable('font-ui')}`,
    textFont: `16px ${variable('font-text')}`,
    sprite: (family, status) => sprites.get(family)?.get(status),
  };
}

function spriteOf(family: Family, status: Status, scale: number): HTMLCanvasElement {
  const size = 2 * Math.ceil((BOX * scale) / 2);
  const canvas = create('canvas', { width: size, height: size });
  const context = canvas.getContext('2d');
  if (!context) return canvas;

  const model = document.body.appendChild(markIcon(family, status));
  const { fill, stroke, strokeWidth, strokeDasharray } = getComputedStyle(model);
  model.remove();

  const path = new Path2D(MARK_PATHS[family]);
  context.setTransform(scale, 0, 0, scale, size / 2, size / 2);
  context.fillStyle = fill;
  context.strokeStyle = stroke;
  context.lineJoin = 'round';
  context.lineWidth = Number.parseFloat(strokeWidth);
  context.setLineDash(strokeDasharray.match(/[\d.]+/g)?.map(Number) ?? []);
  context.fill(path);
  context.stroke(path);
  return canvas;
}
