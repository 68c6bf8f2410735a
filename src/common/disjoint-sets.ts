/** Sets that only ever join, each named by one of its members. */
export class DisjointSets<Member> {
  readonly #next = new Map<Member, Member>();

  headOf(member: Member): Member {
    let head = member;
    for (let next = this.#next.get(head); next !== undefined; next = this.#next.get(head)) head = next;
    // Pointing each step straight at the head keeps a long chain cheap to follow.
    for (let step = member; step !== head; ) {
      const next = this.#next.get(step) ?? head;
      this.#next.set(step, head);
      step = next;
    }
    return head;
  }

  /** The head of `leader` becomes the head of both. */
  join(follower: Member, leader: Member): void {
    const [oldHead, newHead] = [this.headOf(follower), this.headOf(leader)];
    if (oldHead !== newHead) this.#next.set(oldHead, newHead);
  }
}
