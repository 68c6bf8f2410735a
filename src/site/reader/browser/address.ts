import { urls } from '../../shared/browser/page.js';
import type { Head } from '../head.js';

/** A jump adds to the browser's history, so that its Back button undoes it. A step does not. */
export type Recording = 'push' | 'replace';

/** The head that the address names. A branch alone means that very message, and a depth alone the kept branch. */
export function readAddress(): Partial<Head> {
  const query = new URLSearchParams(location.search);
  const branch = query.get('branch') || /^#message-(.+)/.exec(location.hash)?.[1];
  const depth = query.get('depth') ?? '';
  return { ...(branch && { branch }), ...(/^\d+$/.test(depth) && { depth: Number(depth) }) };
}

export function writeAddress(conversation: string, head: Head, recording: Recording): void {
  const url = new URL(urls.conversation(conversation, head), location.href);
  if (url.search === location.search) return;
  if (recording === 'push') history.pushState(null, '', url);
  else history.replaceState(null, '', url);
}
