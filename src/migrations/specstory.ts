// The releases took SpecStory's elements to nest, so that a tag in a tool's output could hide the messages after it.
import { elementRemover, queryIn, replyIn } from '../formats/shared/injected.js';
import { inOneLine, speech } from '../formats/shared/messages.js';
import { sectionsIn, timeIn, wordsIn } from '../formats/specstory/labels.js';
import type { Log } from '../formats/types.js';
import { numberAsReleased, type Placed, type Unnumbered } from './numbered.js';

const maskAsReleased = elementRemover(['tool-use', 'think', 'details'], {
  hasAttributes: true,
  replace: (element) => '\0'.repeat(element.length),
});

export function numberHistory(present: Unnumbered[], text: string): Pick<Log, 'messages' | 'movedMessages'> {
  const released = readAsReleased(text);
  const starts = new Set(released.map(({ start }) => start));
  const firstHidden = present.find(({ start, isAside }) => !isAside && !starts.has(start))?.start ?? text.length;
  const numbered = numberAsReleased(present, released);

  // How much was hidden changed as the file grew, and the numbers with it. From there on, messages are counted anew.
  const early = numbered.filter(({ start }) => start < firstHidden);
  const late = numbered.filter(({ start, text }) => start >= firstHidden && text !== '');
  const messages = [...early, ...late.map((message, at) => ({ ...message, id: `late ${at}` }))];
  const moved = late.flatMap(({ id }, at): [string, string][] => (id.includes('+') ? [] : [[id, `late ${at}`]]));
  return {
    messages: inOneLine(messages.map(({ start: _, ...message }) => message)),
    ...(moved.length > 0 && { movedMessages: moved }),
  };
}

/** They read no time with a `T` in it, and none from the heading. */
function readAsReleased(text: string): Placed[] {
  const masked = maskAsReleased(text);
  return sectionsIn(masked).map((section) => {
    const { role, isSubagent, details, start } = section;
    const words = wordsIn(masked, section);
    const said = speech(isSubagent ? null : role, role === 'user' ? queryIn(words) : replyIn(words));
    return { ...said, start, time: /\dT\d/.test(details) ? null : timeIn(details) };
  });
}
