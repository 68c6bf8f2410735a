import { find } from '../../shared/browser/dom.js';

export type ChangeRequest = { action: string; ids?: string[] } & Record<string, unknown>;

export interface Answer {
  message: string;
  notes?: string[];
  change?: { id: string; description: string; ids: string[] };
  /** The withheld savepoints that a refused request would publish. */
  wouldPublish?: string[];
  /** A refused Undo will never succeed, so the change before it is offered next. */
  isFinal?: boolean;
}

export class Refusal extends Error {
  constructor(readonly answer: Answer) {
    super(answer.message);
  }
}

export const bar = find('.review-bar');
export const reviewUrl = bar.dataset.review ?? '';

/** The bar's parts are not found by id, since a record's heading on the same page could have that id too. */
export function barPart(name: string): HTMLElement {
  return find(`[data-part="${name}"]`, bar);
}

/** Rejects with words that are fit to show. */
export async function post(change: ChangeRequest): Promise<Answer> {
  const response = await fetch(`${reviewUrl}changes`, {
    method: 'POST',
    headers: { 'X-Review-Token': bar.dataset.reviewToken ?? '' },
    body: JSON.stringify(change),
  }).catch(() => Promise.reject(new Error('Nothing was changed, because the server does not answer. Is it running?')));
  if (response.status >= 500)
    throw new Error('The server failed, and its terminal says why. Reload this page to see what was saved.');
  const answer: Answer = await response.json();
  if (!response.ok) throw new Refusal(answer);
  return answer;
}
