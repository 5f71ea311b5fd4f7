import { type BufferGeometry, Matrix4, type Vector3 } from 'three';
import { DisjointSets } from '../../mesh/disjoint-sets.js';
import { bossesOn } from './bosses.js';
import { flatChamferOf, roundChamferOf } from './chamfers.js';
import { frameOf } from './frame.js';
import { holesOn } from './holes/holes.js';
import { holeSetsOf } from './holes/sets.js';
import { levelsOf, slantsOf } from './planes.js';
import { pocketsOf, ringGroovesOn } from './pockets.js';
import { reliefsOf } from './reliefs.js';
import { roundOf, sphereOf } from './rounds.js';
import { sheetOf } from './sheet.js';
import { slotsOf } from './slots.js';
import type { Face } from './solid/face.js';
import { farthestOf } from './solid/farthest.js';
import { sumOf } from './solid/lines.js';
import { Solid } from './solid/solid.js';
import { type Band, type Spindle, spindlesOf } from './solid/spindles.js';
import { turnedSpindleOf } from './turned/axis.js';
import { turnedOf } from './turned/profile.js';
import type { Features, Hole } from './types.js';

export { findEdges } from './edges.js';
export { holeSetsOf } from './holes/sets.js';
export type * from './types.js';

/** The holes of a part, after a matrix that keeps its shape. */
export function findHoles(geometry: BufferGeometry, matrix: Matrix4 = new Matrix4()): Hole[] {
  const solid = new Solid(geometry, matrix);
  return spindlesOf(solid).flatMap((spindle) => holesOn(solid, spindle));
}

/** The point of a part's true surfaces that lies furthest in a direction. */
export const findFarthest = (geometry: BufferGeometry, matrix: Matrix4, direction: Vector3): Vector3 =>
  farthestOf(new Solid(geometry, matrix), direction);

/** All that can be dimensioned on a part. Each kind of feature claims its faces, and the plainer kinds take the rest. */
export function findFeatures(geometry: BufferGeometry, matrix: Matrix4 = new Matrix4()): Features {
  const solid = new Solid(geometry, matrix);
  const { tolerance, faces } = solid;
  const frame = frameOf(solid);
  const farthest = (direction: Vector3): Vector3 => farthestOf(solid, direction);
  const extents = frame.map((axis) => [axis.clone().negate(), axis].map((way) => farthest(way).dot(axis)));
  const spindles = spindlesOf(solid);
  const main = turnedSpindleOf(solid, spindles);
  const others = spindles.filter((spindle) => spindle !== main);
  const isFree = (face: Face): boolean => !solid.claimed.has(face);
  const onBands = <T>(find: (solid: Solid, spindle: Spindle, band: Band) => T | undefined): T[] =>
    spindles.flatMap((own) => own.bands.flatMap((band) => (isFree(band.faces[0]) && find(solid, own, band)) || []));

  const holes = spindles.flatMap((own) => holesOn(solid, own).map((hole) => ({ ...hole, isBore: own === main })));
  const slots = slotsOf(solid, spindles);
  const pockets = [...pocketsOf(solid, frame), ...others.flatMap((spindle) => ringGroovesOn(solid, spindle, frame))];
  const reliefs = reliefsOf(solid);
  const chamfers = [
    ...onBands(roundChamferOf),
    ...faces.filter(isFree).flatMap((face) => flatChamferOf(solid, face, frame) ?? []),
  ];
  solid.claim(chamfers.flatMap((chamfer) => chamfer.faces));
  const fillets = onBands(roundOf).filter(({ feature }) => feature.type === 'fillet');
  solid.claim(fillets.flatMap((fillet) => fillet.faces));
  const countersinks = main?.bands.flatMap((band) => (band.isInner && roundChamferOf(solid, main, band)) || []) ?? [];
  const blends = new Set([...chamfers, ...fillets, ...countersinks].flatMap((blend) => blend.faces));
  const turned = main && turnedOf(solid, main, blends);
  const bosses = others.flatMap((spindle) => bossesOn(solid, spindle));
  const rounds = [
    ...fillets,
    ...onBands(roundOf),
    ...faces.filter(isFree).flatMap((face) => sphereOf(solid, face) ?? []),
  ];
  return {
    frame,
    extents: extents as Features['extents'],
    farthest,
    tolerance,
    holes,
    holeSets: holeSetsOf(holes, frame, tolerance, main),
    slots,
    pockets,
    bosses,
    rounds: withRuns(rounds, (a, b) => a.isConvex === b.isConvex && solid.isSame(a.radius, b.radius)),
    chamfers: withRuns(chamfers, (a, b) => solid.isSame(Math.min(...a.legs), Math.min(...b.legs))),
    levels: levelsOf(solid, frame, extents as Features['extents']),
    slants: slantsOf(solid, frame),
    reliefs,
    turned,
    sheet: sheetOf(solid, extents as Features['extents']),
    freeformShare:
      sumOf(faces, ({ shape, area }) => (shape.type === 'freeform' ? area : 0)) /
      (sumOf(faces, ({ area }) => area) || 1),
  };
}

/** Numbers the runs of like blends that lead into each other round an edge. */
function withRuns<T>(
  blends: { feature: T; faces: Face[] }[],
  isLike: (a: T, b: T) => boolean,
): (T & { run: number })[] {
  const placeOf = new Map(blends.flatMap(({ faces }, at) => faces.map((face) => [face, at] as const)));
  const runs = new DisjointSets(blends.length);
  for (const [face, at] of placeOf) {
    for (const other of face.borders.map((border) => placeOf.get(border.face)))
      if (other !== undefined && isLike(blends[at].feature, blends[other].feature)) runs.join(at, other);
  }
  return blends.map(({ feature }, at) => ({ ...feature, run: runs.leaderOf(at) }));
}
