import { Line3, Vector3 } from 'three';
import type { Face } from '../solid/face.js';
import { isParallel, offsetFrom, radiusOf, rangeOf } from '../solid/lines.js';
import type { Solid } from '../solid/solid.js';
import type { Band, Spindle } from '../solid/spindles.js';
import { TURN } from '../solid/sweep.js';
import { SAME_TURN_RAD, WIDEST_TOOTH_GAP_RAD } from '../thresholds.js';
import type { TurnedStep } from '../types.js';

/** If the band is the tips of evenly spaced, straight teeth: those, and the faces of the gaps between them. */
export function teethOf(
  solid: Solid,
  spindle: Spindle,
  { shape, faces: tips, coverRad, gapRad, isInner }: Band,
): { teeth: TurnedStep['teeth']; flanks: Face[] } | undefined {
  const count = tips.length;
  const isEven = Math.abs(coverRad + count * gapRad - TURN) < 2 * SAME_TURN_RAD;
  if (shape.type !== 'cylinder' || TURN / count > WIDEST_TOOTH_GAP_RAD + SAME_TURN_RAD || !isEven) return undefined;
  const outline = new Set(tips);
  for (const { borders } of outline)
    for (const { face, direction } of borders) if (direction && isParallel(direction, spindle.axis)) outline.add(face);
  const flanks = [...outline].filter((face) => !tips.includes(face));
  const [least, greatest] = rangeOf(
    flanks.flatMap((face) => radiiOf(spindle, face)),
    (radius) => radius,
  );
  // The roots between teeth are evenly spaced too, but have their flanks on the other side.
  const [tip, root] = isInner ? [least, greatest] : [greatest, least];
  if (flanks.length === 0 || !solid.isSame(tip, shape.radius)) return undefined;
  return { teeth: { count, rootDiameter: solid.tidy(2 * root) }, flanks };
}

/** Those of its vertices, and of the bottom of a flat or a round root, which lies between them. */
function radiiOf(spindle: Spindle, { shape, points, triangles }: Face): number[] {
  const radii = points.map((point) => radiusOf(spindle, point));
  if (shape.type === 'plane') {
    const chords = triangles.map(({ a, b, c }) => [
      new Line3(offsetFrom(spindle, a), offsetFrom(spindle, b)),
      new Line3(offsetFrom(spindle, b), offsetFrom(spindle, c)),
    ]);
    const feet = chords
      .flat()
      .filter((chord) => chord.distanceSq() > 0)
      .map((chord) => chord.closestPointToPoint(new Vector3(), true, new Vector3()));
    return [...radii, ...feet.map((foot) => foot.length())];
  }
  if (shape.type !== 'cylinder') return radii;
  const spoke = offsetFrom(spindle, shape.origin);
  const side = spindle.axis.clone().cross(spoke);
  const [left, right] = rangeOf(points, (point) => offsetFrom(spindle, point).dot(side));
  const way = Math.sign(rangeOf(points, (point) => offsetFrom(shape, point).dot(spoke)).reduce((a, b) => a + b));
  return left < 0 && right > 0 ? [...radii, Math.abs(spoke.length() + way * shape.radius)] : radii;
}
