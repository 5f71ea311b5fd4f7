import { countUp } from './counting.js';

/** The numbers below a count, in sets that can be joined. A set's leader is its least member. */
export class DisjointSets {
  private readonly links: Uint32Array;

  constructor(count: number) {
    this.links = countUp(0, count);
  }

  leaderOf(start: number): number {
    const { links } = this;
    let member = start;
    while (links[member] !== member) member = links[member] = links[links[member]];
    return member;
  }

  join(a: number, b: number): void {
    const first = this.leaderOf(a);
    const second = this.leaderOf(b);
    this.links[Math.max(first, second)] = Math.min(first, second);
  }

  /** Each member's leader, in the sets' own array: a later `join` changes it. */
  leaders(): Uint32Array {
    const { links } = this;
    for (let member = 0; member < links.length; member++) links[member] = links[links[member]];
    return links;
  }

  /** Each member's set, with the sets numbered from 0 in the order of their leaders. */
  numbered(): { setOf: Uint32Array; count: number } {
    const setOf = new Uint32Array(this.links.length);
    let count = 0;
    for (let member = 0; member < setOf.length; member++) {
      const leader = this.leaderOf(member);
      setOf[member] = leader === member ? count++ : setOf[leader];
    }
    return { setOf, count };
  }
}
