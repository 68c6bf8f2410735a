/** Where a savepoint's text can match, the best place first. Only the terminal searches a whole conversation. */
export const SECTIONS = ['headline', 'keywords', 'context', 'fields', 'lead-in', 'excerpt', 'conversation'] as const;

/** A stretch of text that a phrase cannot run out of. */
export interface Passage {
  /** Follows "Snippet in". */
  label: string;
  text: string;
}

/** What filters and facets know of a savepoint. */
export interface Card {
  /** `yyyy-mm-dd` in UTC. */
  day: string | null;
  project: string;
  category: string | null;
  function: string | null;
  keyword: string[];
  status: string;
  importance: string | null;
}

/** By savepoint number. Higher is better. */
export type Scores = Map<number, number>;

/** What a query asks of Pagefind in the browser, and of the index in memory elsewhere. Neither may give a false hit. */
export interface Index {
  /** Newest first, undated last. A savepoint's number is its place in this list. Keywords may be left out unless asked for. */
  cards(withKeywords: boolean): Promise<Card[]>;
  /** The archive's words that start this way. Others may come with them. */
  wordsStarting(start: string): Promise<string[]>;
  /** The words that this one may be a misspelling of, the commonest first: at least all with its first letter. */
  spellingsNear(word: string): Promise<string[]>;
  /** The savepoints that hold any of these forms of a word. The forms come from `wordsStarting`. */
  findWord(word: string, forms: string[]): Promise<Scores>;
  /** The savepoints that hold exactly these words in a row. */
  findPhrase(words: string[]): Promise<Scores>;
}

/** A part of a query that was not taken as it was written. */
export interface Interpretation {
  kind: 'date' | 'spelling';
  written: string;
  as: string;
}
