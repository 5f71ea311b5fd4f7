import { Vector3 } from 'three';
import type { StepWriter } from '../io/writers/cad.js';

/** A corner of a profile as radius and height, with the centre of the arc that leads to it if that is no line. */
export type Corner = [radius: number, height: number, centre?: [radius: number, height: number]];

const real = (value: number) => value.toFixed(12);

/**
 * The faces that a profile sweeps about z, one for each of its sides. It runs anticlockwise, clear of the axis, and its
 * arcs are convex. With `isLoose`, faces share no edges. `perRad` is the file's unit of angles.
 */
export function turnedFaces(
  { add, point, frame }: StepWriter,
  profile: Corner[],
  { isLoose = false, perRad = 1 } = {},
) {
  const circleAt = ([radius, height]: Corner) => {
    const vertex = add(`VERTEX_POINT('',${point([radius, 0, height])})`);
    return add(`EDGE_CURVE('',${vertex},${vertex},${add(`CIRCLE('',${frame([0, 0, height])},${real(radius)})`)},.T.)`);
  };
  const circles = isLoose ? [] : profile.map(circleAt);
  return profile.map(([r0, z0], side) => {
    const next = (side + 1) % profile.length;
    const [r1, z1, centre] = profile[next];
    const bounds = [side, next].map((corner, end) => {
      const edge = add(`ORIENTED_EDGE('',*,*,${circles[corner] ?? circleAt(profile[corner])},${end ? '.F.' : '.T.'})`);
      return add(`FACE_BOUND('',${add(`EDGE_LOOP('',(${edge}))`)},.T.)`);
    });
    const flare = (r1 - r0) / (z1 - z0);
    const [surface, isOutward] = centre
      ? [
          `TOROIDAL_SURFACE('',${frame([0, 0, centre[1]])},${real(centre[0])},${real(Math.hypot(r1 - centre[0], z1 - centre[1]))})`,
          true,
        ]
      : z0 === z1
        ? [`PLANE('',${frame([0, 0, z0])})`, r1 < r0]
        : r0 === r1
          ? [`CYLINDRICAL_SURFACE('',${frame([0, 0, 0])},${real(r0)})`, z1 > z0]
          : [
              `CONICAL_SURFACE('',${frame([0, 0, z0], new Vector3(0, 0, Math.sign(flare)))},${real(r0)},${real(perRad * Math.atan(Math.abs(flare)))})`,
              z1 > z0,
            ];
    return add(`ADVANCED_FACE('',(${bounds}),${add(surface)},${isOutward ? '.T.' : '.F.'})`);
  });
}

export function turned(writer: StepWriter, profile: Corner[], perRad = 1) {
  return writer.add(
    `MANIFOLD_SOLID_BREP('',${writer.add(`CLOSED_SHELL('',(${turnedFaces(writer, profile, { perRad })}))`)})`,
  );
}

/** A bush with a chamfer below, a fillet above, and its outer wall in two pieces. */
export const BUSH: Corner[] = [
  [1.1, 0],
  [3, 0],
  [4, 1],
  [4, 3],
  [4, 5],
  [3, 6, [3, 5]],
  [1.1, 6],
];
