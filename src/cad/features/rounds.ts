import { Vector3 } from 'three';
import type { Blend } from './chamfers.js';
import { bordersOf, type Face, idsOf, largestTriangle, middleOf } from './solid/face.js';
import { across, offsetFrom, pointAt, radiusOf, rangeOf, stationOf } from './solid/lines.js';
import { centreUnder } from './solid/shape.js';
import type { Solid } from './solid/solid.js';
import type { Band, Spindle } from './solid/spindles.js';
import { degreesOf, isWhole, protractorOf, type Sweep, sweepOf, TURN, wrapped } from './solid/sweep.js';
import { SAME_TURN_RAD } from './thresholds.js';
import type { Round } from './types.js';

/** Of a cylinder or a torus. */
export function roundOf(solid: Solid, spindle: Spindle, band: Band): Blend<Round> | undefined {
  const { shape, faces, range } = band;
  const { angleOf, spokeAt } = protractorOf(spindle);
  const spoke = spokeAt(band.middleRad);
  const common = { isConvex: faces[0].isConvex, faces: idsOf(faces) };
  if (shape.type === 'cylinder') {
    const centre = pointAt(spindle, (range[0] + range[1]) / 2);
    const feature = {
      ...common,
      ...kindOf(faces, band, angleOf),
      radius: solid.tidy(shape.radius),
      centre,
      on: centre.clone().addScaledVector(spoke, shape.radius),
      axis: spindle.axis.clone(),
      length: range[1] - range[0],
    };
    return { feature, faces };
  }
  if (shape.type !== 'torus') return undefined;
  const sample = middleOf(largestTriangle(faces[0]));
  const ringRadius = offsetFrom(spindle, centreUnder(shape, sample)).dot(offsetFrom(spindle, sample).normalize());
  const level = stationOf(spindle, shape.origin);
  const tubeAngleOf = (point: Vector3): number =>
    Math.atan2(stationOf(spindle, point) - level, radiusOf(spindle, point) - ringRadius);
  const sweep = sweepOf(faces, tubeAngleOf);
  const centre = pointAt(spindle, level).addScaledVector(spoke, ringRadius);
  const outward = spoke
    .clone()
    .multiplyScalar(Math.cos(sweep.middleRad))
    .addScaledVector(spindle.axis, Math.sin(sweep.middleRad));
  const on = centre.clone().addScaledVector(outward, shape.tubeRadius);
  const feature = {
    ...common,
    ...kindOf(faces, sweep, tubeAngleOf),
    radius: solid.tidy(shape.tubeRadius),
    centre,
    on,
    axis: spindle.axis.clone().cross(spoke),
    length: band.coverRad * radiusOf(spindle, on),
    ring: { centre: pointAt(spindle, level), axis: spindle.axis.clone(), isWhole: isWhole(band) },
  };
  return { feature, faces };
}

/** A sphere that is only the corner where fillets of its radius meet is none. */
export function sphereOf(solid: Solid, face: Face): Blend<Round> | undefined {
  const { shape, points, borders } = face;
  if (shape.type !== 'sphere') return undefined;
  const fillets = borders.filter(
    ({ turn, face: { shape: own } }) => turn === 'tangent' && solid.isSame(own.tubeRadius || own.radius, shape.radius),
  );
  if (fillets.length > 1) return undefined;
  const sum = face.triangles.reduce(
    (own, triangle) => own.addScaledVector(middleOf(triangle).sub(shape.origin), triangle.getArea()),
    new Vector3(),
  );
  const outward = (
    sum.length() > 0.01 * face.area * shape.radius ? sum : points[0].clone().sub(shape.origin)
  ).normalize();
  const [, halfSweepRad] = rangeOf(points, (point) => point.clone().sub(shape.origin).angleTo(outward));
  const feature = {
    type: 'sphere' as const,
    radius: solid.tidy(shape.radius),
    isConvex: face.isConvex,
    centre: shape.origin.clone(),
    on: shape.origin.clone().addScaledVector(outward, shape.radius),
    axis: across(outward)[0],
    sweepDeg: degreesOf(2 * halfSweepRad),
    length: Math.sqrt(face.area),
    faces: idsOf([face]),
  };
  return { feature, faces: [face] };
}

/** A fillet is less than half a circle, and runs smoothly into a neighbour on each side. */
function kindOf(faces: Face[], sweep: Sweep, angleOf: (point: Vector3) => number): Pick<Round, 'type' | 'sweepDeg'> {
  const sweepRad = TURN - sweep.gapRad;
  const tangents = bordersOf(faces).filter(({ turn }) => turn === 'tangent');
  const isSmoothAt = (angleRad: number): boolean =>
    tangents.some(
      ({ points }) => points.filter((point) => Math.abs(wrapped(angleOf(point) - angleRad)) < SAME_TURN_RAD).length > 1,
    );
  const isFillet =
    sweepRad < Math.PI - SAME_TURN_RAD && [-1, 1].every((side) => isSmoothAt(sweep.middleRad + (side * sweepRad) / 2));
  return { type: isFillet ? 'fillet' : 'arc', sweepDeg: degreesOf(sweepRad) };
}
