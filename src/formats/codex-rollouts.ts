import type { Entry, Transcript, Tree } from '../sources/transcript.js';
import { weave } from '../sources/weave.js';
import type { Utterance } from './codex-turns.js';

/** An earlier file, and where the part of it that was kept ends. A measure that is not given is NaN. */
interface Base {
  rollout: string;
  ordinal: number;
  byte: number;
}

export interface CodexEntry extends Entry {
  place?: Utterance['place'] | null;
  /** On the link with which a reverted or forked file begins. */
  base?: Base;
}

/** Hangs each reverted or forked file from the last message that it kept of the file before. */
export function weaveRollouts(family: Transcript<CodexEntry>[]): Tree {
  const rollouts = new Map(family.map(({ offers, entries }) => [offers?.[0], entries]));
  const attached = (entry: CodexEntry): Entry => {
    const { base } = entry;
    if (!base) return entry;
    return { ...entry, parent: rollouts.get(base.rollout)?.findLast((earlier) => isKept(earlier, base))?.id ?? null };
  };
  return weave(family.map((transcript) => ({ ...transcript, entries: transcript.entries.map(attached) })));
}

function isKept({ place }: CodexEntry, base: Base): boolean {
  if (!place) return true;
  if (place.ordinal !== null && base.ordinal >= 0) return place.ordinal < base.ordinal;
  return base.byte > 0 ? place.byte < base.byte : place.index < base.ordinal;
}
