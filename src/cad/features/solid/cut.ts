import type { Vector3 } from 'three';
import type { Cut } from '../types.js';
import { endOf, isClearBeyond, WAYS } from './ends.js';
import { type Face, idsOf } from './face.js';
import { type Line, pointAt } from './lines.js';
import type { Solid } from './solid.js';

/** Finds the mouth and the floor of walls that run along a line, and claims them. Nothing, if no tool could get in. */
export function cutAlong(solid: Solid, line: Line, walls: Face[]): { cut: Cut; mouth: Vector3 } | undefined {
  const [low, high] = WAYS.map((way) => endOf(solid, line, walls, way, true));
  if (low.isFloor && high.isFloor) return undefined;
  const isThrough = !low.isFloor && !high.isFloor;
  const isFromBelow = isThrough
    ? isClearBeyond(solid, line, low.station, -1) && !isClearBeyond(solid, line, high.station, 1)
    : high.isFloor;
  const [mouth, bottom] = isFromBelow ? [low, high] : [high, low];
  const faces = [...walls, ...(isThrough ? [] : bottom.caps)];
  solid.claim(faces);
  return {
    cut: {
      axis: line.axis.clone().multiplyScalar(isFromBelow ? 1 : -1),
      depth: solid.tidy(high.station - low.station),
      isThrough,
      faces: idsOf(faces),
    },
    mouth: pointAt(line, mouth.station),
  };
}
