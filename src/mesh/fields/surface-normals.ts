import { nextCorner, previousCorner, triangleOf } from '../topology/half-edges.js';
import { cornerAngle, dotAt, measureFaces } from './normals.js';

const SWEEPS = 8;
/** Holds a normal still in a direction that none of its edges tells anything about. */
const DAMPING = 0.01;
/** A vertex whose triangles span less than this is a corner of its face, where their mean is lopsided. */
const CORNER_ANGLE_RAD = 0.85 * Math.PI;
const BORDER_ANGLE_RAD = 1.7 * Math.PI;
/** Triangles that stray further than this from their mean meet in a point with no normal, such as a cone's tip. */
const SINGULAR_COS = Math.cos(Math.PI / 6);
const FLAT_COS = 1 - 1e-7;

/**
 * The normals of smooth surfaces, from triangles whose vertices lie on them; surfaces share no vertices.
 *
 * A mean of triangles' normals is half a step out at a surface's border, which would show as a kink beside every
 * fillet. But a chord from a to b is square to nₐ + n_b, exactly on a cylinder or sphere and to second order on any
 * surface. So each normal in turn is moved to the least-squares answer of that for all its edges.
 */
export function surfaceNormals(positions: Float64Array, corners: Uint32Array): Float32Array {
  const vertexCount = positions.length / 3;
  const faces = measureFaces(positions, corners);
  const normals = new Float32Array(positions.length);
  const angles = new Float32Array(vertexCount);
  const firstCorner = new Int32Array(vertexCount).fill(-1);
  const laterCorner = new Int32Array(corners.length);
  for (let corner = 0; corner < corners.length; corner++) {
    const triangle = triangleOf(corner);
    if (faces.areas[triangle] === 0) continue;
    const vertex = corners[corner];
    const angle = cornerAngle(positions, corners, corner);
    for (let axis = 0; axis < 3; axis++) normals[3 * vertex + axis] += angle * faces.normals[3 * triangle + axis];
    angles[vertex] += angle;
    laterCorner[corner] = firstCorner[vertex];
    firstCorner[vertex] = corner;
  }
  const leastCos = new Float32Array(vertexCount).fill(1);
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    setUnit(normals, vertex, normals[3 * vertex], normals[3 * vertex + 1], normals[3 * vertex + 2]);
    for (let corner = firstCorner[vertex]; corner >= 0; corner = laterCorner[corner]) {
      leastCos[vertex] = Math.min(leastCos[vertex], dotAt(normals, vertex, faces.normals, triangleOf(corner)));
    }
  }

  function relax(vertex: number): void {
    const at = 3 * vertex;
    const [nx, ny, nz] = [normals[at], normals[at + 1], normals[at + 2]];
    // Two unit tangents (Duff et al. 2017).
    const sign = nz < 0 ? -1 : 1;
    const k = -1 / (sign + nz);
    const [ux, uy, uz] = [1 + sign * nx * nx * k, sign * nx * ny * k, -sign * nx];
    const [vx, vy, vz] = [nx * ny * k, sign + ny * ny * k, -ny];
    let [uu, uv, vv, ur, vr] = [DAMPING, 0, DAMPING, 0, 0];
    for (let corner = firstCorner[vertex]; corner >= 0; corner = laterCorner[corner]) {
      for (let side = 0; side < 2; side++) {
        const other = corners[side === 0 ? nextCorner(corner) : previousCorner(corner)];
        const x = positions[3 * other] - positions[at];
        const y = positions[3 * other + 1] - positions[at + 1];
        const z = positions[3 * other + 2] - positions[at + 2];
        const length = Math.sqrt(x * x + y * y + z * z);
        // A chord to a tip is a straight line of the surface, square to this normal alone.
        const far = 3 * (leastCos[other] < SINGULAR_COS ? vertex : other);
        const miss = ((nx + normals[far]) * x + (ny + normals[far + 1]) * y + (nz + normals[far + 2]) * z) / length;
        const u = (ux * x + uy * y + uz * z) / length;
        const v = (vx * x + vy * y + vz * z) / length;
        uu += u * u;
        uv += u * v;
        vv += v * v;
        ur += u * miss;
        vr += v * miss;
      }
    }
    const determinant = uu * vv - uv * uv;
    const du = (uv * vr - vv * ur) / determinant;
    const dv = (uv * ur - uu * vr) / determinant;
    setUnit(normals, vertex, nx + du * ux + dv * vx, ny + du * uy + dv * vy, nz + du * uz + dv * vz);
  }

  const regular = Uint32Array.from(angles.keys()).filter(
    (vertex) => angles[vertex] > 0 && leastCos[vertex] >= SINGULAR_COS,
  );
  const curved = regular.filter((vertex) => angles[vertex] < CORNER_ANGLE_RAD || leastCos[vertex] < FLAT_COS);
  // The most lopsided go first, before their error can spread to their neighbours.
  for (const widest of [CORNER_ANGLE_RAD, BORDER_ANGLE_RAD, Number.POSITIVE_INFINITY]) {
    const group = curved.filter((vertex) => angles[vertex] < widest);
    for (let sweep = 0; sweep < SWEEPS; sweep++) for (const vertex of group) relax(vertex);
  }
  // Left at zero, a tip gets a normal for each of its triangles.
  for (let vertex = 0; vertex < vertexCount; vertex++)
    if (leastCos[vertex] < SINGULAR_COS) normals.fill(0, 3 * vertex, 3 * vertex + 3);
  return normals;
}

function setUnit(normals: Float32Array, vertex: number, x: number, y: number, z: number): void {
  const length = Math.sqrt(x * x + y * y + z * z) || 1;
  normals[3 * vertex] = x / length;
  normals[3 * vertex + 1] = y / length;
  normals[3 * vertex + 2] = z / length;
}
