import { bordersOf, type Face, isFacing, pointsOf } from './face.js';
import { bestOf, type Line, pointAt, radiusOf, rangeOf, stationOf } from './lines.js';
import { crossingsOf } from './shape.js';
import type { Solid } from './solid.js';

/** Along a line, or against it. */
export type Way = 1 | -1;
export const WAYS: [Way, Way] = [-1, 1];

/** Where walls that run along a line stop. */
export interface End {
  station: number;
  /** The flat faces square to the line at which they stop. */
  caps: Face[];
  /** Whether those face back along the walls, as the floor of a pocket does, or the face that a boss stands on. */
  isFloor: boolean;
}

/**
 * With `throughBlends`, it looks past a chamfer or a fillet for the cap. Where they run out on a slanted or curved
 * face, their end is where the line meets that.
 */
export function endOf(solid: Solid, line: Line, walls: Face[], way: Way, throughBlends: boolean): End {
  const ahead = (faces: Face[]): [number, number] => rangeOf(pointsOf(faces), (point) => way * stationOf(line, point));
  const capsAt = (faces: Face[], end: number): Face[] =>
    [...new Set(bordersOf(faces).map(({ face }) => face))].filter(
      (face) => isFacing(face, line.axis) && solid.isSame(way * stationOf(line, face.shape.origin), end),
    );
  const [start, end] = ahead(walls);
  let caps = capsAt(walls, end);
  const rims = bordersOf(walls).filter(({ points }) =>
    points.some((point) => solid.isSame(way * stationOf(line, point), end)),
  );
  if (caps.length === 0 && throughBlends) {
    const blends = rims.map(({ face }) => face).filter((face) => ahead([face])[0] > end - solid.tolerance);
    caps = capsAt(blends, ahead(blends)[1]);
  }
  if (caps.length > 0) {
    const floors = caps.filter(({ shape }) => way * shape.axis.dot(line.axis) < 0);
    const isFloor = floors.length > 0;
    return { station: stationOf(line, caps[0].shape.origin), caps: isFloor ? floors : caps, isFloor };
  }
  const girth = rangeOf(pointsOf(walls), (point) => radiusOf(line, point))[1];
  // A rim that is a circle about the line is itself the end, whatever dome lies beyond it.
  const crossings = rims
    .filter(({ points }) => !points.every((point) => solid.isSame(way * stationOf(line, point), end)))
    .flatMap(({ face }) => crossingsOf(line, face.shape))
    .filter((at) => way * at > start && way * at < end + girth);
  return { station: bestOf(crossings, (at) => -Math.abs(way * at - end)) ?? way * end, caps, isFloor: false };
}

/** Whether nothing of the part lies on the line beyond this station. */
export const isClearBeyond = (solid: Solid, line: Line, station: number, way: Way): boolean =>
  !solid.hit(pointAt(line, station), line.axis.clone().multiplyScalar(way), solid.tolerance);
