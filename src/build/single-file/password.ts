import { randomInt } from 'node:crypto';
import { ZxcvbnFactory } from '@zxcvbn-ts/core';
import { adjacencyGraphs, dictionary } from '@zxcvbn-ts/language-common';
import { normalisePassword } from '../../site/single-file/lock.js';

const MIN_CHARACTERS = 12;
/** zxcvbn's highest, which it gives from ten billion guesses up. */
const MIN_SCORE = 4;
/** Each is one of about 7,770, so six give 77 bits. */
const PHRASE_WORDS = 6;

/**
 * Why a password will not do, if it will not. Whoever has the file can guess without limit.
 * @param knownWords What a guesser would try first, such as the trail's title.
 */
export function weaknessOf(typed: string, knownWords: string[]): string | undefined {
  const password = normalisePassword(typed);
  if (/\p{Cc}/u.test(password)) return 'has a line break or another character that a reader cannot type';
  if ([...password].length < MIN_CHARACTERS) return `is too weak: it has fewer than ${MIN_CHARACTERS} characters`;
  const known = [...knownWords, 'savepoint trail'].flatMap((text) => [text, ...text.split(/[^\p{L}\p{N}]+/u)]);
  const { score } = new ZxcvbnFactory({ dictionary, graphs: adjacencyGraphs }).check(password, known.filter(Boolean));
  return score < MIN_SCORE ? 'is too weak: it is made of common words, names or patterns' : undefined;
}

/** From the Electronic Frontier Foundation's list of words for passphrases. */
export function generatePhrase(): string {
  const words = dictionary['diceware-common'].filter((word) => !word.includes('-'));
  return Array.from({ length: PHRASE_WORDS }, () => words[randomInt(words.length)]).join('-');
}
