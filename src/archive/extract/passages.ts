import { digest } from '../../common/digest.js';
import type { Occurrence, ParsedConversation, ParsedMessage } from '../internal-types.js';
import { anchorsOf, splitIntoParts } from '../text/parts.js';
import type { NoteSection } from './sections.js';

/** Makes each section of a note that holds a tag a conversation of its own, and points the note's occurrences at them. */
export function passagesOf(text: string, sections: NoteSection[], occurrences: Occurrence[]): ParsedConversation[] {
  const passages: ParsedConversation[] = [];
  let next = 0;
  for (const section of sections) {
    const count = section.cuts.filter(({ part }) => part && 'savepoint' in part).length;
    const inSection = occurrences.slice(next, next + count);
    next += count;
    const [first] = inSection;
    if (!first) continue;

    const parts = splitIntoParts(text, section.cuts, section);
    const id = digest(first.key, [...anchorsOf(parts).keys()].join());
    for (const occurrence of inSection) Object.assign(occurrence, { conversation: id, message: id });
    const message: ParsedMessage = {
      id,
      parent: null,
      depth: 1,
      kept: true,
      role: 'note',
      time: null,
      parts,
      place: first.place,
    };
    passages.push({ id, kind: 'passage', format: first.format, title: null, head: id, messages: [message] });
  }
  return passages;
}
