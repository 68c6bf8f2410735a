import { digest } from '../common/digest.js';
import { isUnique, shownText } from '../formats/shared/messages.js';
import type { LogMessage, Speech } from '../formats/types.js';
import { wordsForIds } from './first-words.js';

/** Gives the messages of a Codex log their ids. They have none, and a copy of the log gives them new times. */
export class CodexIds {
  /** The session in which the first message was said. A fork that copies it names that session too. */
  origin = '';
  /** True for a log that carries on from part of another. */
  hasBase = false;
  /** For each message that the first release passed over, the last one before it that it read. */
  private readonly passedOver = new Map<string | null, string | null>();
  private placeInTurn = 0;

  constructor(private readonly messages: LogMessage[]) {}

  startTurn(): void {
    this.placeInTurn = 0;
  }

  /** An id is made of the turn's, or else of the words that led here. */
  next(said: Speech, parent: string | null, turnId: string | null): string {
    const { origin, passedOver } = this;
    const words = wordsForIds(said);
    const lastRead = passedOver.has(parent) ? (passedOver.get(parent) ?? null) : parent;
    if (words === '') {
      const id = `${isUnique(origin) ? origin : ''}+${digest(String(parent), shownText(said))}`;
      passedOver.set(id, lastRead);
      return id;
    }
    if (turnId && isUnique(turnId)) return `${turnId} ${this.placeInTurn++}`;
    if (isUnique(origin)) return `${origin} ${digest(String(lastRead), words)}`;
    return `${this.hasBase ? digest(origin) : ''}${this.messages.length - passedOver.size}`;
  }
}
