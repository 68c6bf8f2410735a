/** What a search found, or why it could not be made. With no search there is neither. */
export interface Matches {
  ids?: Set<string>;
  failure?: string;
}

export async function matchesOf(query: string): Promise<Matches> {
  return query ? { failure: 'Search is not available.' } : {};
}
