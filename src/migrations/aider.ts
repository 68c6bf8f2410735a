import type { Speech } from '../formats/types.js';
import { withIdsOf } from './first-words.js';

/** The first release read a prompt with its command, and with the marks that Aider puts on each line. */
export function withIdsOfMarkedPrompt(marked: string, said: Speech): Speech {
  return said.role ? withIdsOf({ role: 'user', text: marked }, said) : said;
}
