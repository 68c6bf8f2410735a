import { hastToHtml } from 'satteri';
import type { Part, PublishedMessage } from '../../archive/types.js';
import { checksumOf } from '../../common/checksum.js';
import { idsTaggedIn, type Mentions, mentionOf } from '../mentions.js';
import type { Shell } from '../site.js';
import { savepointReference } from './finish.js';
import { renderParts } from './markdown.js';

export interface Quotation {
  parts: Part[];
  role?: PublishedMessage['role'];
  /** The savepoints that it may name. */
  mentions?: Mentions;
  /** The savepoint whose page this is. */
  current?: string | undefined;
}

/** A text's HTML. It is the same on every page, except that a savepoint's own page does not link to itself. */
export async function renderOnce({ urls, renderedTexts }: Shell, quotation: Quotation): Promise<string> {
  const { parts, role, mentions = new Map(), current } = quotation;
  const ids = idsTaggedIn([quotation]);
  const named = ids.flatMap((id) => mentions.get(id) ?? []).map(mentionOf);
  const key = checksumOf(JSON.stringify([role, parts, named]));
  const targets = { mentions, urls };
  const html = renderedTexts.get(key) ?? renderParts(parts, targets, role);
  renderedTexts.set(key, html);
  if (!current || !ids.includes(current)) return html;
  const reference = (isCurrent: boolean) => hastToHtml([savepointReference(current, targets, isCurrent)]);
  return (await html).replaceAll(reference(false), () => reference(true));
}
