import type { Assembly } from '../assembly.js';
import type { Piece, Unit } from '../types.js';
import type { Fastening } from '../units/joints.js';
import { Work } from '../ways/work.js';
import { unitsIn } from './pieces.js';

/** After so many pieces, a search for the base is judged by whether it has got below what was lifted. */
const LONGEST_SEARCH = 64;

/** A build that is being taken apart: which pieces are left, and how they hang together. */
export class Remains extends Work {
  /** The pieces that have not left for good. One of them may be lifted for a trial. */
  readonly pieces = new Set<Piece>();
  /** They stay to the end. */
  readonly roots: Set<Piece>;
  /** Those whose step is settled. */
  readonly listed = new Set<Piece>();
  private readonly pieceByUnit = new Map<Unit, Piece>();
  /** Links from the root, or from the first of a set that does not touch it. */
  private readonly depths = new Map<Unit, number>();

  /** `starts` has the roots first, then a piece of each set that touches none of them. */
  constructor(assembly: Assembly, isHandheld: boolean, pieces: Piece[], roots: Piece[], starts: Unit[]) {
    super(assembly, isHandheld);
    this.roots = new Set(roots);
    for (const piece of pieces) this.adopt(piece);
    for (const unit of starts) this.depths.set(unit, 0);
    for (const [unit, depth] of this.depths) {
      for (const other of assembly.linksOf(unit))
        if (this.units.has(other) && !this.depths.has(other)) this.depths.set(other, depth + 1);
    }
  }

  /** Makes it one of the pieces, in place of any that held its units. */
  adopt(piece: Piece): void {
    for (const unit of unitsIn(piece)) {
      this.pieces.delete(this.pieceOf(unit));
      this.pieceByUnit.set(unit, piece);
    }
    this.pieces.add(piece);
    this.put(piece);
  }

  pieceOf(unit: Unit): Piece {
    return this.pieceByUnit.get(unit) as Piece;
  }

  depthOf(piece: Piece): number {
    if (piece.type === 'unit') return this.depths.get(piece) ?? Infinity;
    return unitsIn(piece).reduce((least, unit) => Math.min(least, this.depths.get(unit) ?? Infinity), Infinity);
  }

  /** Whether a unit is there by itself, and may be taken at any time. */
  isFree(unit: Unit): boolean {
    return this.units.has(unit) && this.pieces.has(unit) && !this.roots.has(unit) && !this.listed.has(unit);
  }

  /** The joint that a unit belongs to, while its screw is there. */
  jointOf(piece: Piece): Fastening | undefined {
    const joint = this.assembly.jointOf.get(piece as Unit);
    return joint && this.units.has(joint.fastener) ? joint : undefined;
  }

  neighboursOf(piece: Piece): Set<Piece> {
    const found = new Set<Piece>();
    for (const unit of unitsIn(piece))
      for (const other of this.assembly.linksOf(unit)) if (this.units.has(other)) found.add(this.pieceOf(other));
    found.delete(piece);
    return found;
  }

  /** What hung on these pieces alone, which have been lifted. The search runs downhill, so it seldom goes far. */
  orphansOf(lifted: readonly Piece[]): Piece[] {
    const [held, orphans] = [new Set<Piece>(), new Set<Piece>()];
    const level = lifted.reduce((least, piece) => Math.min(least, this.depthOf(piece)), Infinity);
    for (const start of lifted.flatMap((piece) => [...this.neighboursOf(piece)])) {
      if (held.has(start) || orphans.has(start)) continue;
      const [seen, stack] = [new Set([start]), [start]];
      let piece = stack.pop();
      for (let count = 0; piece && !held.has(piece) && this.depthOf(piece) > 0; piece = stack.pop()) {
        if (++count > LONGEST_SEARCH) {
          if (this.depthOf(piece) >= level) piece = undefined;
          break;
        }
        const next = [...this.neighboursOf(piece)].filter((other) => !seen.has(other));
        for (const other of next.sort((a, b) => this.depthOf(b) - this.depthOf(a))) {
          seen.add(other);
          stack.push(other);
        }
      }
      for (const own of seen) (piece ? held : orphans).add(own);
    }
    return [...orphans];
  }
}
