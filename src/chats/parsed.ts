import { type ParsedText, parseText } from '../tags/parse-text.js';
import { nameOf } from './origin.js';
import type { Message } from './types.js';

/** A message's parse: the one that it carries, unless it has none or its text has been changed since. */
export function parsedOf({ text, origin, parsed }: Message): ParsedText {
  return parsed?.text === text ? parsed : parseText(text, nameOf(origin));
}
