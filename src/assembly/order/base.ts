import { Box3, Vector3 } from 'three';
import type { Assembly } from '../assembly.js';
import { type Piece, sizeOf, type Unit } from '../types.js';
import { extentOf } from '../ways/clearance.js';
import { type Draft, isFastenerPiece, unitsIn } from './pieces.js';

/** How much lying low counts for, against size and load. */
const LOWNESS = 1.5;
/** A part stands on the floor when it comes within this share of the height of it. */
const FLOOR = 0.03;
const ON_FLOOR = 1.3;

/** What a build starts from: large, carrying much, and low, such as a housing, or the shaft of a gear train. */
export function baseAmong(pieces: readonly Piece[], assembly: Assembly, isHandheld: boolean): Unit {
  const { up, space, bodies } = assembly;
  const pieceOf = new Map(pieces.flatMap((piece) => unitsIn(piece).map((unit) => [unit, piece] as const)));
  const parts = pieces.filter((piece) => !isFastenerPiece(piece));
  const spanOf = (piece: Piece): number[] => extentOf(piece, space.directions.of(up), space).slice(4);
  const [floor, ceiling] = parts
    .map(spanOf)
    .reduce(([low, high], [from, to]) => [Math.min(low, from), Math.max(high, to)], [Infinity, -Infinity]);
  const middle = pieces.reduce((box, piece) => box.union(piece.box), new Box3()).getCenter(new Vector3());
  const meritOf = (piece: Piece): number => {
    const size = piece.type === 'unit' ? assembly.sizeOf(piece) : sizeOf(piece);
    const area = unitsIn(piece).reduce((sum, unit) => sum + space.solids[unit.bodies[0]].area, 0);
    const carried = new Set(
      unitsIn(piece).flatMap((unit) => [...assembly.linksOf(unit)].flatMap((other) => pieceOf.get(other) ?? [])),
    );
    const load = [...carried.add(piece)].reduce(
      (sum, other) => sum + Math.sqrt(Math.min(1, sizeOf(other) / sizeOf(piece))),
      0,
    );
    const [low, high] = spanOf(piece).map((height) => (height - floor) / (ceiling - floor || 1));
    const stance = Math.exp(-LOWNESS * (0.75 * low + 0.25 * high)) * (low < FLOOR ? ON_FLOOR : 1);
    const isRuled = bodies[piece.bodies[0]].direction !== undefined;
    // Among equals, the most central.
    const away = piece.box.getCenter(new Vector3()).distanceTo(middle) / (space.size || 1);
    const merit = isHandheld ? size ** 0.8 * area ** 0.1 * load : Math.sqrt(size * Math.sqrt(area) * load) * stance;
    return merit * (isRuled ? 1e-3 : 1) * (1 - 1e-3 * away) || 0;
  };
  const { piece } = (parts.length > 0 ? parts : pieces)
    .map((own) => ({ piece: own, merit: meritOf(own) }))
    .reduce((best, own) => (own.merit > best.merit ? own : best));
  return piece.type === 'unit' ? piece : baseAmong((piece as Draft).members, assembly, isHandheld);
}
