import { turnsIn } from '../formats/aider/turns.js';
import type { Speech } from '../formats/types.js';

/** The releases took every quote for Aider's own output. */
const RELEASED_OUTPUT = /^>(?: .*(?:(?<! {2})(?:\n(?!> |#### |# aider chat).*(?<! {2}))*\n(?!> |#### ).* {2})?)?$/gm;

/** What they made ids from. A prompt had its command, and the marks that Aider puts on each line. */
export function releasedAiderMessages(text: string): (Speech & { start: number })[] {
  const masked = text.replace(RELEASED_OUTPUT, (output) => '\0'.repeat(output.length));
  return turnsIn(masked).flatMap(({ marked, prompt, reply }) => [
    prompt.role ? { ...prompt, text: marked } : prompt,
    reply,
  ]);
}
