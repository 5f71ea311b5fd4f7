import { Vector3 } from 'three';
import type { WeldedMesh } from '../../topology/weld.js';

/** Where the form has no say, strokes slant on each side of a box, as a hand makes them. */
export const SLANT = new Vector3(-0.5, 0.7, 0.55).normalize();
/** Even round a pot, a hand's strokes lean a little. */
const LEAN = 0.22;
/** A form is turned when this share of it would not change in turning. */
const LEAST_TURNED_SHARE = 0.45;
const MOST_FACES = 1500;

/** A face, seen along an axis: its area, and its middle and normal across that axis. */
type Section = readonly [area: number, x: number, y: number, normalX: number, normalY: number];

/** The axis across which a mesh is best sliced into strokes: that of a pot, a shaft or a wheel, or else the slant. */
export function formAxis({ positions, triangles }: WeldedMesh, faces: Float32Array): Vector3 {
  const count = faces.length / 4;
  const picked = Array.from({ length: Math.min(count, MOST_FACES) }, (_, at) =>
    count > MOST_FACES ? Math.floor(((at * 0.618034) % 1) * count) : at,
  ).filter((face) => faces[4 * face + 3] > 0);
  const middle = (face: number, axis: number): number =>
    (positions[3 * triangles[3 * face] + axis] +
      positions[3 * triangles[3 * face + 1] + axis] +
      positions[3 * triangles[3 * face + 2] + axis]) /
    3;
  const shares = [0, 1, 2].map((axis) => {
    const [x, y] = [(axis + 1) % 3, (axis + 2) % 3];
    return turnedShare(
      picked.map((face) => [
        faces[4 * face + 3],
        middle(face, x),
        middle(face, y),
        faces[4 * face + x],
        faces[4 * face + y],
      ]),
    );
  });
  // A ball turns about any axis, and takes the upright one.
  const best = Math.max(...shares);
  const axis = [1, 2, 0].find((at) => shares[at] > Math.max(0.9 * best, LEAST_TURNED_SHARE));
  if (axis === undefined) return SLANT;
  return SLANT.clone()
    .multiplyScalar(LEAN)
    .setComponent(axis, Math.sign(SLANT.getComponent(axis)))
    .normalize();
}

/** The share of the sides whose normals meet at one point. Reweighting finds it in spite of a spout or a handle. */
function turnedShare(sections: Section[]): number {
  let [centreX, centreY, share] = [0, 0, 0];
  for (const tolerance of [0.2, 0.08, 0.04, 0.025]) {
    let [xx, xy, yy, towardX, towardY, agreeing, all] = [1e-9, 0, 1e-9, 0, 0, 0, 1e-9];
    for (const [area, x, y, normalX, normalY] of sections) {
      const sideways = normalX * normalX + normalY * normalY;
      const miss = normalX * (y - centreY) - normalY * (x - centreX);
      const weight = area / (1 + (miss * miss) / (tolerance * tolerance * sideways + 1e-12)) ** 2;
      xx += weight * normalY * normalY;
      xy -= weight * normalX * normalY;
      yy += weight * normalX * normalX;
      towardX -= weight * normalY * miss;
      towardY += weight * normalX * miss;
      agreeing += weight * sideways;
      all += area * sideways;
    }
    const determinant = xx * yy - xy * xy + 1e-6 * all * all;
    centreX += (yy * towardX - xy * towardY) / determinant;
    centreY += (xx * towardY - xy * towardX) / determinant;
    share = agreeing / all;
  }
  return share;
}
