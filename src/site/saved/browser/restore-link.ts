// /saved/ carries no list of what is published. It asks the host about the pages that its Save Points lead to.

import { memoize } from '../../../common/memoize.js';
import { create } from '../../shared/browser/dom.js';
import { fetchStatus } from '../../shared/browser/fetch.js';
import { urls } from '../../shared/browser/page.js';
import type { SavePoint } from '../save-point.js';
import { RESTORE_PARAMETER } from './notices.js';

/** True only if the host answers that the page is gone. A request that fails proves nothing. */
const isGone = memoize((page: string) =>
  fetchStatus(page).then(
    (status) => status === 404 || status === 410,
    () => false,
  ),
);

export function restoreLink({ id, position, savepoint }: SavePoint, details: HTMLElement): HTMLElement {
  const conversationPage = position && urls.conversation(position.conversation);
  const pages = [conversationPage, savepoint && urls.savepoint(savepoint)].flatMap((page) => page ?? []);
  const hrefOf = (page = '') => `${page}?${RESTORE_PARAMETER}=${id}`;
  const link = create('a', { className: 'button', href: hrefOf(pages[0]) }, 'Restore');

  firstPublished(pages).then((page) => {
    if (page === pages[0]) return;
    if (page) link.href = hrefOf(page);
    else link.remove();
    const loss = `Its ${position ? 'conversation' : 'savepoint'} is no longer published.`;
    const prospect = page ? 'Restore opens the savepoint’s page.' : 'It stays here until you delete it.';
    details.append(create('p', { className: 'gone' }, `${loss} ${prospect}`));
  });
  return link;
}

async function firstPublished(pages: string[]): Promise<string | undefined> {
  for (const page of pages) if (!(await isGone(page))) return page;
  return undefined;
}
