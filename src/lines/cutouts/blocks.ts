const BLOCKS = 128;

/** A coarse grid over a mask's tile. Most lines lie in blocks that no edge of the shape touches, and are settled at once. */
export class Blocks {
  /** A summed-area table of the blocks that an edge may touch. */
  private readonly sums = new Uint32Array((BLOCKS + 1) ** 2);
  /** For each block: 0 until asked for, then 1 in the shape and -1 outside. */
  private readonly sides = new Int8Array(BLOCKS ** 2);

  /** `segments` holds u, v of both ends of each edge. */
  constructor(
    segments: Float64Array,
    private readonly holds: (u: number, v: number) => boolean,
  ) {
    const isTouched = new Uint8Array(BLOCKS ** 2);
    for (let at = 0; at < segments.length; at += 4) {
      const [u, v] = [segments[at], segments[at + 1]];
      const [du, dv] = [segments[at + 2] - u, segments[at + 3] - v];
      const steps = Math.ceil(BLOCKS * Math.max(Math.abs(du), Math.abs(dv)));
      // A step's box reaches into no blocks but those of its corners.
      for (let corner = 0; corner < 4 * steps; corner++) {
        const row = blockOf(v + (dv * ((corner >> 2) + (corner & 1))) / steps);
        isTouched[row * BLOCKS + blockOf(u + (du * ((corner >> 2) + ((corner >> 1) & 1))) / steps)] = 1;
      }
    }
    for (let row = 0; row < BLOCKS; row++) {
      for (let column = 0, inRow = 0; column < BLOCKS; column++) {
        inRow += isTouched[row * BLOCKS + column];
        this.sums[(row + 1) * (BLOCKS + 1) + column + 1] = this.sums[row * (BLOCKS + 1) + column + 1] + inRow;
      }
    }
  }

  /** 1 when the box of two points is all in the shape, -1 when it is all outside, and 0 when it may be neither. */
  sideOf(u0: number, v0: number, u1: number, v1: number): number {
    const { sums, sides } = this;
    const left = blockOf(Math.min(u0, u1));
    const right = blockOf(Math.max(u0, u1)) + 1;
    const row = blockOf(Math.min(v0, v1));
    const top = row * (BLOCKS + 1);
    const bottom = (blockOf(Math.max(v0, v1)) + 1) * (BLOCKS + 1);
    if (sums[bottom + right] + sums[top + left] !== sums[bottom + left] + sums[top + right]) return 0;
    sides[row * BLOCKS + left] ||= this.holds((left + 0.5) / BLOCKS, (row + 0.5) / BLOCKS) ? 1 : -1;
    return sides[row * BLOCKS + left];
  }
}

const blockOf = (place: number): number => Math.max(0, Math.min(BLOCKS - 1, Math.floor(BLOCKS * place)));
