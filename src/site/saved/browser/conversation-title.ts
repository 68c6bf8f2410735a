// A Save Point stores no title, since the author may withdraw one. The site is asked for it.
import { create, find } from '../../shared/browser/dom.js';
import { fetchJson } from '../../shared/browser/fetch.js';
import { urls } from '../../shared/browser/page.js';
import type { SavePoint } from '../save-point.js';

type Titles = Record<string, string>;

const files = new Map<string, Promise<Titles>>();

export async function nameConversation({ position }: SavePoint, details: HTMLElement): Promise<void> {
  if (!position) return;
  const url = urls.conversationTitles(position.conversation);
  const loading = files.get(url) ?? fetchJson<Titles>(url).catch((): Titles => ({}));
  files.set(url, loading);
  const title = (await loading)[position.conversation];
  if (typeof title === 'string') find('.meta', details).prepend(create('bdi', {}, title), ' · ');
}
