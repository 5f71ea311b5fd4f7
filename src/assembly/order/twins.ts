import type { Assembly } from '../assembly.js';
import type { Piece, Unit } from '../types.js';
import { isFastenerPiece } from './pieces.js';
import type { Removal } from './removal.js';

/** A twin joins a step unless its way costs this much more. */
const LEEWAY = 1;
/** Screws from several sides share a step of up to so many pieces, and axles with rows of parts one of so many. */
const MOST_FROM_SIDES = 8;
const MOST_IN_ROWS = 22;
const LONG_ROW = 6;
/** So many twins may be stacked in one step, or more where a pile would take over so many steps. */
const MOST_STACKED = 8;
const STEPS_OF_A_PILE = 24;

/** Screws are twins when the same parts ride on them, and parts when they are alike or mirror images. */
export function twinKeyOf(piece: Piece, { jointOf, likenesses }: Assembly): string {
  const joint = jointOf.get(piece as Unit);
  if (joint?.fastener === piece)
    return [piece, ...joint.riders.filter((unit) => !isFastenerPiece(unit))].map(({ key }) => key).join(' ');
  return piece.bodies.length > 1 ? piece.key : `like ${likenesses[piece.bodies[0]]}`;
}

const screwSidesOf = ({ taken }: Removal): unknown[] =>
  taken.filter(({ piece }) => (piece as Unit).kind === 'screw').map(({ way }) => way?.direction);

/** A step of twins, which grows while one picture can show it. */
export class TwinStep {
  readonly removals: Removal[] = [];
  /** The units that its pieces were lifted off. */
  private readonly under = new Set<Unit>();

  constructor(
    private readonly first: Removal,
    private readonly twinCount: number,
    private readonly assembly: Assembly,
  ) {
    this.add(first);
  }

  add(removal: Removal): void {
    const { space, unitOf, contacts } = this.assembly;
    const direction = removal.taken.find(({ piece }) => piece === removal.main)?.way?.direction;
    const [mover] = removal.main.bodies;
    this.removals.push(removal);
    for (const { body } of direction ? contacts[mover] : [])
      if (direction && space.between(mover, body, direction.opposite).pressed > 0) this.under.add(unitOf[body]);
  }

  /** A few may lie on one another in a step. A wall is built a course at a time. */
  liesUnder(twin: Piece): boolean {
    const isFull = this.removals.length >= Math.max(MOST_STACKED, this.twinCount / STEPS_OF_A_PILE);
    return isFull && this.under.has(this.assembly.unitOf[twin.bodies[0]]);
  }

  admits(twin: Removal): boolean {
    const { first } = this;
    if (twin.cost > first.cost + LEEWAY) return false;
    const count = (this.removals.length + 1) * twin.taken.length;
    const isScrew = isFastenerPiece(twin.main);
    if (isScrew && twin.taken.length > LONG_ROW && count > MOST_IN_ROWS) return false;
    const sides = screwSidesOf(first);
    return screwSidesOf(twin).every((side) => sides.includes(side)) || (isScrew && count <= MOST_FROM_SIDES);
  }
}
