// A Save Point stores no title, since the author may withdraw one. The site is asked for it.

import { memoize } from '../../../common/memoize.js';
import { create, find } from '../../shared/browser/dom.js';
import { fetchJson } from '../../shared/browser/fetch.js';
import { urls } from '../../shared/browser/page.js';
import type { SavePoint } from '../save-point.js';

type Titles = Record<string, string>;

const titlesAt = memoize((url: string) => fetchJson<Titles>(url).catch((): Titles => ({})));

export async function nameConversation({ position }: SavePoint, details: HTMLElement): Promise<void> {
  if (!position) return;
  const titles = await titlesAt(urls.conversationTitles(position.conversation));
  const title = titles[position.conversation];
  if (typeof title === 'string') find('.meta', details).prepend(create('bdi', {}, title), ' · ');
}
