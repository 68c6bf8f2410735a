import { errorMessage } from '../../../common/errors.js';

/** What a search found, or why it could not be made. With no search there is neither. */
export interface Matches {
  ids?: Set<string>;
  failure?: string;
}

/** The search code is fetched only for a view that has a query. */
export async function matchesOf(query: string): Promise<Matches> {
  if (!query) return {};
  try {
    const { matchingIds } = await import('../../search/browser/matching-ids.js');
    return { ids: await matchingIds(query) };
  } catch (error) {
    return { failure: errorMessage(error) };
  }
}
