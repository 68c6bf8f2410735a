import { digest } from '../../common/digest.js';
import type { Sighting, Transcript, Turn } from '../stages.js';
import { anchorsOf, type Cut, splitIntoParts } from './parts.js';
import { splitIntoSections } from './sections.js';

/** Makes each section of a note that holds a tag a transcript of its own, and points the note's sightings at them. */
export function passagesOf(text: string, cuts: Cut[], sightings: Sighting[]): Transcript[] {
  const passages: Transcript[] = [];
  let next = 0;
  for (const section of splitIntoSections(text, cuts)) {
    const count = section.cuts.filter(({ part }) => part && 'savepoint' in part).length;
    const inSection = sightings.slice(next, next + count);
    next += count;
    const [first] = inSection;
    if (!first) continue;

    const parts = splitIntoParts(text, section.cuts, section);
    const id = digest(first.key, [...anchorsOf(parts).keys()].join());
    for (const sighting of inSection) Object.assign(sighting, { conversation: id, message: id });
    const turn: Turn = { id, parent: null, depth: 1, kept: true, role: 'note', time: null, parts, place: first.place };
    passages.push({ id, kind: 'passage', format: first.format, title: null, head: id, turns: [turn] });
  }
  return passages;
}
