import type { Part } from '../types.js';
import { append } from './parts.js';

const FENCE_OR_HEADING =
  /^[ \t>]*(?<fence>`{3,}|~{3,})(?<info>.*)|^ {0,3}#{1,6}(?:[ \t]|$)|^\S.*\n(?:=+|-{2,})[ \t]*$/gm;

/** Splits a note at its headings. A `#` line in a code fence is no heading. */
export function splitIntoSections(parts: Part[]): Part[][] {
  let section: Part[] = [];
  const sections = [section];
  let openFence: string | undefined;

  for (const part of parts) {
    if (!('text' in part)) {
      append(section, part);
      continue;
    }
    let cursor = 0;
    for (const match of part.text.matchAll(FENCE_OR_HEADING)) {
      const { fence, info = '' } = match.groups ?? {};
      if (fence && openFence) {
        if (fence.startsWith(openFence) && info.trim() === '') openFence = undefined;
      } else if (fence) {
        if (!info.includes('`')) openFence = fence;
      } else if (!openFence) {
        append(section, { text: part.text.slice(cursor, match.index) });
        cursor = match.index;
        section = [];
        sections.push(section);
      }
    }
    append(section, { text: part.text.slice(cursor) });
  }
  return sections;
}
