import { Triangle, Vector3 } from 'three';
import { nextCorner, previousCorner } from '../../mesh/topology/half-edges.js';
import type { TrueSurface } from '../geometry/surfaces.js';
import type { Patch } from './occt.js';

/** Of its triangle's size: a corner nearer than this to a cone's tip is the tip. */
const TIP = 1e-3;
/** Triangles that agree with a surface's normals less than this, by area, do not lie on it. */
const AGREEMENT = 0.9;

/** Gives a patch on a plane, cylinder, cone, sphere or torus the normals of that, on the side that its triangles face. */
export function withTrueNormals(patch: Patch, surface: TrueSurface | undefined): Patch {
  if (!surface || surface.form.type === 'freeform') return patch;
  const { positions, corners } = patch;
  const normals = new Float32Array(positions.length);
  const [point, facing, triangle] = [new Vector3(), new Vector3(), new Triangle()];
  for (let at = 0; at < positions.length; at += 3)
    surface.footOf(point.fromArray(positions, at)).normal.toArray(normals, at);
  let [agreement, area] = [0, 0];
  for (let at = 0; at < corners.length; at += 3) {
    const { a, b, c } = triangle;
    a.fromArray(positions, 3 * corners[at]);
    facing.crossVectors(
      b.fromArray(positions, 3 * corners[at + 1]).sub(a),
      c.fromArray(positions, 3 * corners[at + 2]).sub(a),
    );
    agreement += facing.dot(point.fromArray(normals, 3 * corners[at]));
    area += facing.length();
  }
  if (!(Math.abs(agreement) > AGREEMENT * area)) return patch;
  const shaded = { ...patch, normals: agreement < 0 ? normals.map((value) => -value) : normals };
  if (surface.form.type !== 'cone') return shaded;
  const { origin, axis, radius, halfAngleRad } = surface.form;
  return withTipSplit(
    shaded,
    new Vector3(...origin).addScaledVector(new Vector3(...axis), -radius / Math.tan(halfAngleRad)),
  );
}

/** A cone's tip has no one normal. Each triangle gets its own copy of it, with the mean normal of its other corners. */
function withTipSplit(patch: Patch & { normals: Float32Array }, tip: Vector3): Patch {
  const [positions, normals, corners] = [[...patch.positions], [...patch.normals], patch.corners.slice()];
  const vectorAt = (values: number[], corner: number): Vector3 =>
    new Vector3().fromArray(values, 3 * patch.corners[corner]);
  const fromTip = (corner: number): number => vectorAt(positions, corner).distanceTo(tip);
  for (let corner = 0; corner < corners.length; corner++) {
    const others = [nextCorner(corner), previousCorner(corner)];
    if (fromTip(corner) > TIP * Math.max(...others.map(fromTip))) continue;
    const normal = vectorAt(normals, others[0]).add(vectorAt(normals, others[1])).normalize();
    normal.toArray(normals, 3 * patch.corners[corner]);
    corners[corner] = positions.length / 3;
    positions.push(...vectorAt(positions, corner));
    normals.push(...normal);
  }
  return { ...patch, positions: new Float64Array(positions), normals: new Float32Array(normals), corners };
}
