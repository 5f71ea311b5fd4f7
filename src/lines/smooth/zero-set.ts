/** A point on the edge from vertex `from` to vertex `to`. */
export interface Crossing {
  from: number;
  to: number;
  share: number;
}

/** The curves on which a function of a mesh's vertices is zero, put together from one piece in each triangle. */
export class ZeroSet {
  private readonly numbers = new Map<number, number>();
  private readonly crossings: Crossing[] = [];
  /** For each crossing, the two that it is linked to, or -1: the one before it first, if it has one. */
  private readonly links: number[] = [];

  constructor(private readonly vertexCount: number) {}

  /** The number of the crossing on this edge, where the function has these values of unlike sign. */
  crossing(from: number, to: number, atFrom: number, atTo: number): number {
    const key = Math.min(from, to) * this.vertexCount + Math.max(from, to);
    let number = this.numbers.get(key);
    if (number === undefined) {
      number = this.crossings.push({ from, to, share: atFrom / (atFrom - atTo) || 0 }) - 1;
      this.numbers.set(key, number);
      this.links.push(-1, -1);
    }
    return number;
  }

  /** A third piece at one crossing, which only a folded mesh has, is left out. */
  link(first: number, second: number): void {
    const { links } = this;
    const onward = 2 * first + Number(links[2 * first + 1] < 0);
    const backward = 2 * second + Number(links[2 * second] >= 0);
    if (links[onward] >= 0 || links[backward] >= 0 || links[onward ^ 1] === second) return;
    links[onward] = second;
    links[backward] = first;
  }

  /** They run the way that they were linked, where all links agree. A closed one ends with its first crossing. */
  chains(): Crossing[][] {
    const { links, crossings } = this;
    const isTaken = new Uint8Array(crossings.length);
    const chains: Crossing[][] = [];
    // Starts come first, then ends, and loops last.
    for (let pass = 0; pass < 3; pass++) {
      for (let first = 0; first < crossings.length; first++) {
        if (isTaken[first] || (pass < 2 && links[2 * first + pass] >= 0)) continue;
        const chain = [crossings[first]];
        isTaken[first] = 1;
        for (let last = first, next = links[2 * first + Number(pass !== 1)]; next >= 0; ) {
          chain.push(crossings[next]);
          if (isTaken[next]) break;
          isTaken[next] = 1;
          [last, next] = [next, links[2 * next + Number(links[2 * next] === last)]];
        }
        if (chain.length > 1) chains.push(chain);
      }
    }
    return chains;
  }
}

/** Of a field with `size` values at each vertex, the one numbered `k`. */
export function valueAt({ from, to, share }: Crossing, field: ArrayLike<number>, size = 1, k = 0): number {
  return (1 - share) * field[size * from + k] + share * field[size * to + k];
}
