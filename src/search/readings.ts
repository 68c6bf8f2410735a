// Finds where one term of a query stands, in any of its forms.
import { isId } from '../common/words/tokens.js';
import { formsOf } from './forms.js';
import type { Pattern } from './query.js';
import type { WordForm } from './ranking.js';
import { type Index, type Places, SECTIONS } from './types.js';

/** The end of an id or its start, with or without the date. Fewer than six characters must not look like a word or a number. */
const SHORT_ID = /^(?:(?:\d{4}-\d\d-\d\d|undated)-[\da-f]{1,9}|[\da-f]{6,10}|(?=.*\d)(?=.*[a-f])[\da-f]{4,5})$/;

export async function readingOf(pattern: Pattern, index: Index): Promise<WordForm> {
  const { word, root, likeness } = formsOf(pattern);
  const find = async (forms: string[]) =>
    pattern.words.length === 1 && !isId(word)
      ? index.findWords(forms)
      : bestPlaces(await Promise.all(forms.map((form) => index.findPhrase(pattern.words.with(-1, form)))));
  const forms = isId(word) ? [word] : (await index.wordsStarting(root ?? word)).filter(likeness);
  const whole = forms.filter((form) => likeness(form) === 'same');
  const [any, asWhole, byId] = await Promise.all([
    find(forms),
    whole.length < forms.length ? find(whole) : undefined,
    findShortId(pattern.words.join('-'), index),
  ]);
  return { pattern, weight: 1, places: bestPlaces([any, byId]), wholePlaces: bestPlaces([asWhole ?? any, byId]) };
}

export function bestPlaces(all: Places[]): Places {
  const best: Places = new Map();
  for (const places of all) {
    for (const [number, section] of places) best.set(number, Math.min(best.get(number) ?? section, section));
  }
  return best;
}

/** Ids are not among the words, where "add" or "100" would match the start of one. */
async function findShortId(text: string, index: Index): Promise<Places> {
  const ids = SHORT_ID.test(text) ? await index.ids() : [];
  const isNamed = (id: string) => id.startsWith(text, isId(text) ? 0 : id.lastIndexOf('-') + 1);
  return new Map(ids.flatMap((id, number) => (isNamed(id) ? [[number, SECTIONS.indexOf('fields')]] : [])));
}
