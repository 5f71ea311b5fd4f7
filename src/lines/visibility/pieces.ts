import { withRoom } from '../grow.js';
import { NO_VERTEX, type Segments } from '../project/segments.js';

/** A visible or hidden piece of fewer tolerances than this is what the tolerance itself leaves at a corner. */
export const CRUMB = 12;

/** The stretches of segments that are to be drawn. End `2p` is the start of piece `p`, and `2p + 1` its end. */
export class Pieces {
  count = 0;
  /** x, y, z of each end. */
  ends = new Float64Array(6 * 1024);
  /** The mesh's vertex at each end, numbered over the whole scene, or NO_VERTEX where visibility has cut it. */
  vertices = new Int32Array(2 * 1024);
  /** Part, kind and visibility in one number; see `groupOf`. */
  groups = new Int32Array(1024);
  readonly halfEdges: number[] = [];
  /** What each would be if it were no outline. */
  readonly innerKinds: number[] = [];

  /** Adds a segment from the share `start` of its way to the share `end`, which may be the lesser. */
  add(
    { ends, vertices, parts, halfEdges }: Segments,
    segment: number,
    start: number,
    end: number,
    kind: number,
    hidden: boolean,
    innerKind: number,
  ): void {
    const piece = this.count++;
    if (piece === this.groups.length) {
      this.groups = withRoom(this.groups, this.count);
      this.vertices = withRoom(this.vertices, 2 * this.groups.length);
      this.ends = withRoom(this.ends, 6 * this.groups.length);
    }
    for (let side = 0; side < 2; side++) {
      const share = side ? end : start;
      for (let axis = 0; axis < 3; axis++) {
        const at = 6 * segment + axis;
        this.ends[6 * piece + 3 * side + axis] = (1 - share) * ends[at] + share * ends[at + 3];
      }
      this.vertices[2 * piece + side] = share === 0 || share === 1 ? vertices[2 * segment + share] : NO_VERTEX;
    }
    this.groups[piece] = groupOf(parts[segment], kind, hidden);
    this.innerKinds.push(innerKind);
    this.halfEdges.push(halfEdges[segment]);
  }
}

/** Only lines of one group are joined. */
export const groupOf = (part: number, kind: number, hidden: boolean): number => 32 * part + 2 * kind + Number(hidden);
export const partOfGroup = (group: number): number => group >> 5;
export const kindOfGroup = (group: number): number => (group >> 1) & 15;
export const isHiddenGroup = (group: number): boolean => (group & 1) === 1;
