// The same markup as SavepointRow.astro, for the lists that a script makes.
import type { Family, Status } from '../../../trail/types.js';
import { markIcon } from '../../marks/browser/mark-icon.js';
import { headlineSize } from '../labels.js';
import { create } from './dom.js';

type NodeOrText = Node | string;

export function entry(family: Family, status: Status, day: string, lines: NodeOrText[]): HTMLElement {
  const text = create('div', { className: 'entry-text' }, ...lines);
  return create('li', { className: `entry ${status}` }, create('time', {}, day), markIcon(family, status), text);
}

export function headlineClass(headline: string): string {
  return `headline ${headlineSize(headline) ?? ''}`;
}

/** Leaves out the parts that are empty. */
export function metaLine(...parts: (NodeOrText | false)[]): HTMLElement {
  return create('p', { className: 'meta' }, ...parts.flatMap((part) => (part ? create('span', {}, part) : [])));
}
