import { createUrls } from '../../urls.js';

const { root = '/', slash = '/' } = document.documentElement.dataset;

export const urls = createUrls(root, slash);

/** Tells screen readers, without moving the focus. */
export function announce(message: string): void {
  document.getElementById('announcer')?.replaceChildren(message);
}
