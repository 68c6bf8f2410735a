import { groupBy } from '../../common/group.js';
import type { Transcript, Turn } from '../stages.js';

const MESSAGES_BEFORE = 4;

/** Finds one's way around a transcript, which may be whole or a collected outline. */
export class Tree {
  readonly transcript: Transcript;
  readonly #turns: Map<string | null, Turn>;
  readonly #children: Map<string | null, Turn[]>;
  readonly #onHeadBranch = new Set<Turn>();
  readonly #leaves = new Map<Turn | undefined, Turn>();

  constructor(transcript: Transcript) {
    this.transcript = transcript;
    this.#turns = new Map(transcript.turns.map((turn) => [turn.id, turn]));
    this.#children = groupBy(transcript.turns, (turn) => turn.parent);
    for (let turn = this.get(transcript.head); turn; turn = this.get(turn.parent)) this.#onHeadBranch.add(turn);
    for (const turn of transcript.turns.toReversed())
      this.#leaves.set(turn, this.#leaves.get(this.#next(turn)) ?? turn);
  }

  get(id: string | null): Turn | undefined {
    return this.#turns.get(id);
  }

  /** The messages of an excerpt that come before this one, oldest first. */
  before(turn: Turn): Turn[] {
    const turns: Turn[] = [];
    const firstDepth = turn.depth - MESSAGES_BEFORE;
    for (let above = this.get(turn.parent); above && above.depth >= firstDepth; above = this.get(above.parent)) {
      turns.unshift(above);
    }
    return turns;
  }

  /** The reply on this message's own branch. */
  after(turn: Turn): Turn[] {
    return this.replies(turn).filter((reply) => reply === this.#next(turn));
  }

  /** The replies on every branch. */
  replies(turn: Turn): Turn[] {
    return (this.#children.get(turn.id) ?? []).filter((child) => child.depth === turn.depth + 1);
  }

  lastOnBranchOf(turn: Turn): Turn {
    return this.#leaves.get(turn) ?? turn;
  }

  /** The given turns, the ends of their branches and every fork above those, each tied to its nearest listed ancestor. */
  outline(turns: Turn[]): Turn[] {
    const ends = [...turns.map((turn) => this.lastOnBranchOf(turn)), this.get(this.transcript.head)];
    const listed = new Set([...turns, ...ends]);
    const forks = new Set<string | null>();
    const visited = new Set<Turn>();
    for (const end of ends) {
      for (let turn = end; turn && !visited.has(turn); turn = this.get(turn.parent)) {
        visited.add(turn);
        if ((this.#children.get(turn.parent)?.length ?? 0) > 1) forks.add(turn.parent);
      }
    }

    const nearestListed = new Map<string | null, string | null>();
    return this.transcript.turns.flatMap((turn) => {
      const parent = nearestListed.get(turn.parent) ?? null;
      const isListed = listed.has(turn) || forks.has(turn.id) || forks.has(turn.parent);
      nearestListed.set(turn.id, isListed ? turn.id : parent);
      return isListed ? [{ ...turn, parent }] : [];
    });
  }

  #next(turn: Turn): Turn | undefined {
    // After a rewind with no new prompt, a kept message has only replies that were left.
    const children = (this.#children.get(turn.id) ?? []).filter((child) => child.kept === turn.kept);
    return children.find((child) => this.#onHeadBranch.has(child)) ?? children.at(-1);
  }
}
