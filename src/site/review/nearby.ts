import type { Part } from '../../archive/types.js';
import { shortened } from '../../common/wording.js';
import type { Snapshot } from '../../core/snapshot.js';

const CHARACTERS = 220;

export interface Nearby {
  before: string;
  after: string;
}

/** The words on either side of a savepoint's tag, up to the next tag. */
export function nearbyText(id: string, { archive }: Snapshot): Nearby {
  const parts = archive.excerpts.get(id)?.messages.flatMap((message) => message.parts ?? []) ?? [];
  const at = parts.findIndex((part) => 'savepoint' in part && part.savepoint === id);
  if (at < 0) return { before: '', after: '' };
  return {
    before: leadingTexts(parts.slice(0, at).reverse()).reverse().join('\n'),
    after: leadingTexts(parts.slice(at + 1)).join('\n'),
  };
}

export function trimmed({ before, after }: Nearby): Nearby {
  return { before: endOf(tidied(before)), after: shortened(tidied(after), CHARACTERS / 2) };
}

/** Without the marks of headings, the lines of code fences, and blank lines. */
function tidied(text: string): string {
  return text
    .replace(/^(?:#{1,6} | *(?:`{3,}|~{3,})[\w-]*$)/gm, '')
    .replace(/\s*\n\s*/g, '\n')
    .trim();
}

function endOf(text: string): string {
  if (text.length <= CHARACTERS) return text;
  const end = text.slice(-CHARACTERS).toWellFormed();
  return `…${end.replace(/^\S{0,20}\s/, '')}`;
}

function leadingTexts(parts: Part[]): string[] {
  const end = parts.findIndex((part) => !('text' in part));
  return parts.slice(0, end < 0 ? undefined : end).flatMap((part) => ('text' in part ? part.text : []));
}
