import type { LogMessage, SourceLog } from '../types.js';
import type { CodexSpeech } from './turns.js';

/** An earlier file, and where the part of it that was kept ends. A measure that is not given is NaN. */
interface Base {
  rollout: string;
  ordinal: number;
  byte: number;
}

export interface CodexMessage extends LogMessage {
  place?: CodexSpeech['place'] | null;
  /** On the link with which a reverted or forked file begins. */
  base?: Base;
}

/** Hangs each reverted or forked file from the last message that it kept of the file before. */
export function linkRollouts(logs: SourceLog<CodexMessage>[]): SourceLog[] {
  const rollouts = new Map(logs.map(({ aliases, messages }) => [aliases?.[0], messages]));
  const attached = (message: CodexMessage): LogMessage => {
    const { base } = message;
    if (!base) return message;
    return { ...message, parent: rollouts.get(base.rollout)?.findLast((earlier) => isKept(earlier, base))?.id ?? null };
  };
  return logs.map((log) => ({ ...log, messages: log.messages.map(attached) }));
}

function isKept({ place }: CodexMessage, base: Base): boolean {
  if (!place) return true;
  if (place.ordinal !== null && base.ordinal >= 0) return place.ordinal < base.ordinal;
  return base.byte > 0 ? place.byte < base.byte : place.index < base.ordinal;
}
