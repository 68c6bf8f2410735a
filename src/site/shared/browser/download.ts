import { create } from './dom.js';

/** The browser does not say when it has read the file, so its URL is kept for this long. */
const KEPT_MS = 60_000;

export function download(name: string, type: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  create('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
