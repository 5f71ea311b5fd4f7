import type { Placement } from '../../../mesh/placements.js';
import type { UpAxis } from '../../../spec/views.js';
import { viewBasis } from '../views.js';
import { cellsWhere, type DepthMap, depthMapOf, piecesOf, SIDE } from './depth-map.js';
import { asymmetry, lineLength, squareness } from './measures.js';

/** A shape has one upright mirror plane when it is this many times as asymmetric across the other. */
const BILATERAL = 2;
/** Below this asymmetry, a shape is alike from both ends, and has no front. */
const ALIKE = 0.1;
/** A creature has less than this share of square faces, from whatever side. */
const MOST_SQUARE = 0.15;
/** A raised head is in the top third. The shins are in the bottom fifth, and the feet in the lowest quarter of that. */
const HEAD_ROWS = SIDE / 3;
const END_ROWS = Math.round(SIDE / 5);
/** A creature on all fours is longer than it is wide, and longer than this share of its height. */
const ON_ALL_FOURS = 0.75;
/** A raised head has about this share of the bulk, and a raised tail much less. */
const HEAD_BULK = 0.2;
/** What each cue is worth, against the logarithm of the ratio of detail on the two sides. */
const WORTH = { custom: 0.25, headLead: 3, toeLead: 3 };

export interface Front {
  /** From which it is seen face on. */
  azimuthDeg: number;
  /** An upright figure or a head, which is shown more from the front than from the side. */
  isFigure: boolean;
}

/**
 * The front of a shape, if it has one. That lies along its mirror plane, on the side that
 * has the more detail and that files call the front; a creature also leads with its toes, or on all fours with its head.
 */
export function frontOf(surfaces: readonly Placement[], up: UpAxis): Front | undefined {
  const seenFrom = (azimuthDeg: number): DepthMap =>
    depthMapOf(surfaces, viewBasis({ azimuthDeg, elevationDeg: 0 }, up));
  const [front, right] = [seenFrom(0), seenFrom(90)];
  const [across, along] = [asymmetry(front, 0), asymmetry(right, 0)];
  const isCreature = Math.max(squareness(front), squareness(right)) < MOST_SQUARE;
  const isSideways = across > BILATERAL * along;
  if (Math.max(across, along) < ALIKE || !(isCreature || isSideways || along > BILATERAL * across)) return undefined;

  const azimuthDeg = isSideways ? 90 : 0;
  const face = isSideways ? right : front;
  const [detail, detailBehind] = [face, seenFrom(azimuthDeg + 180)].map((map) => lineLength(map) + map.size.length());
  const evidence = Math.log(detail / detailBehind) + (isSideways ? 0 : WORTH.custom) + lead(face, isCreature);
  return { azimuthDeg: evidence >= 0 ? azimuthDeg : azimuthDeg + 180, isFigure: isCreature && !isOnAllFours(face) };
}

const isOnAllFours = ({ size }: DepthMap): boolean => size.z > size.x && size.z > ON_ALL_FOURS * size.y;

/** How plainly a creature, or anything on two legs, leads toward the viewer. */
function lead(map: DepthMap, isCreature: boolean): number {
  const { near, far, parts, size } = map;
  const rows = (from: number, to: number): number[] =>
    cellsWhere((cell) => parts[cell] >= 0 && cell >= from * SIDE && cell < to * SIDE);
  const depthOf = (cells: number[]): number =>
    cells.reduce((sum, cell) => sum + near[cell] + far[cell], 0) / (2 * cells.length * size.z);
  const bulkOf = (cells: number[]): number => cells.reduce((sum, cell) => sum + far[cell] - near[cell], 0);
  if (isCreature && isOnAllFours(map)) {
    const top = rows(SIDE - HEAD_ROWS, SIDE);
    return WORTH.headLead * (0.5 - depthOf(top)) * Math.min(1, bulkOf(top) / bulkOf(rows(0, SIDE)) / HEAD_BULK) || 0;
  }
  const shins = rows(END_ROWS / 2, END_ROWS);
  return (piecesOf(shins).length === 2 && WORTH.toeLead * (depthOf(shins) - depthOf(rows(0, END_ROWS / 4)))) || 0;
}
