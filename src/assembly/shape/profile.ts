import { Matrix3, Vector3 } from 'three';
import { principalAxis, principalValues } from '../../mesh/measure/moments.js';
import { type Facets, frameOf, WORLD_AXES } from './facets.js';
import { crossTriangle, Section, type Station } from './section.js';

/** A part cut across at even steps along its axis. */
export interface Profile {
  /** The middle of its length. */
  point: Vector3;
  direction: Vector3;
  length: number;
  radius: number;
  stations: Station[];
  /** False for a part that only repeats round the axis, as a square one does. */
  isRound: boolean;
}

const STATIONS = 64;
/** The mean square of the normals' turn about the axis: 0 for a cylinder, 0.1 for a hexagon, 0.25 for a square. */
const ROUND_TWIST = 0.13;
/** A gear's normals turn every way, but its two moments across the axis agree to this share. */
const EVEN_MOMENTS = 0.06;
/** An outline is round when its least radius is this share of its largest, as a coarse gear's is. */
const ROUND_OUTLINE = 0.76;
/** A thread or a keyway tilts the measured axis by up to 4°. */
const SNAP_COSINE = 0.9975;

export function profileOf(
  positions: Float32Array,
  triangles: Uint32Array,
  facets: Facets,
  flats: readonly Vector3[],
): Profile | undefined {
  if (!(facets.area > 0)) return undefined;
  const spread = spreadOf(positions, triangles, facets);
  const [most, middle, least] = principalValues(spread);
  const odd = most - least > 1e-3 * most ? [principalAxis(spread, most - middle > middle - least ? most : least)] : [];
  const candidates: Vector3[] = [];
  for (const axis of [...flats.slice(0, 3), ...WORLD_AXES, ...odd])
    if (axis.lengthSq() > 0.5 && candidates.every((known) => Math.abs(known.dot(axis)) < SNAP_COSINE))
      candidates.push(axis);
  const [best] = candidates
    .map((axis) => ({ frame: frameOf([axis]), unevenness: unevennessOf(spread, axis) }))
    .filter(({ unevenness }) => unevenness < 5 * EVEN_MOMENTS)
    .map((candidate) => ({ ...candidate, ...fitAxis(positions, triangles, facets, candidate.frame) }))
    .filter(({ twist, unevenness }) => twist < ROUND_TWIST || unevenness < EVEN_MOMENTS)
    .sort((a, b) => a.twist - b.twist);
  if (!best) return undefined;
  const isTurned = best.twist < ROUND_TWIST;
  const profile = cutAcross(positions, triangles, facets, best.frame, isTurned ? best.centre : facets.centroid);
  const roundCount = profile.stations.filter((own) => !own.hasFlats && own.flats > ROUND_OUTLINE * own.outer).length;
  return { ...profile, isRound: isTurned || roundCount > STATIONS / 2 };
}

/** The second moments of the area about its centroid. A triangle's is (Σ v vᵀ + 9 m mᵀ) / 12. */
function spreadOf(
  positions: Float32Array,
  triangles: Uint32Array,
  { middles, areas, area, centroid }: Facets,
): Matrix3 {
  let [xx, yy, zz, xy, yz, zx] = [0, 0, 0, 0, 0, 0];
  for (let facet = 0; facet < areas.length; facet++) {
    for (let k = 0; k < 4; k++) {
      const source = k < 3 ? positions : middles;
      const at = 3 * (k < 3 ? triangles[3 * facet + k] : facet);
      const weight = areas[facet] * (k < 3 ? 1 : 9);
      const x = source[at] - centroid.x;
      const y = source[at + 1] - centroid.y;
      const z = source[at + 2] - centroid.z;
      xx += weight * x * x;
      yy += weight * y * y;
      zz += weight * z * z;
      xy += weight * x * y;
      yz += weight * y * z;
      zx += weight * z * x;
    }
  }
  return new Matrix3(xx, xy, zx, xy, yy, yz, zx, yz, zz).multiplyScalar(1 / (12 * area));
}

/** 0 when the moments are the same all round the axis. */
function unevennessOf(spread: Matrix3, axis: Vector3): number {
  const [, u, v] = frameOf([axis]);
  const moment = (a: Vector3, b: Vector3): number => a.clone().applyMatrix3(spread).dot(b);
  const skew = Math.hypot(moment(u, u) - moment(v, v), 2 * moment(u, v), moment(axis, u), moment(axis, v));
  return skew / (moment(u, u) + moment(v, v));
}

/** The normals of a surface of revolution meet its axis. This finds, by least squares, the one that they come nearest. */
function fitAxis(
  positions: Float32Array,
  triangles: Uint32Array,
  { normals, middles, areas, centroid }: Facets,
  [, u, v]: Vector3[],
): { centre: Vector3; twist: number } {
  let [aa, ab, bb, am, bm, mm, rr] = [0, 0, 0, 0, 0, 0, 0];
  const [originU, originV] = [centroid.dot(u), centroid.dot(v)];
  for (let at = 0; at < normals.length; at += 3) {
    const a = normals[at] * v.x + normals[at + 1] * v.y + normals[at + 2] * v.z;
    const b = -(normals[at] * u.x + normals[at + 1] * u.y + normals[at + 2] * u.z);
    for (let k = 0; k < 4; k++) {
      const source = k < 3 ? positions : middles;
      const from = k < 3 ? 3 * triangles[at + k] : at;
      const weight = areas[at / 3] * (k < 3 ? 1 : 9);
      const x = source[from] * u.x + source[from + 1] * u.y + source[from + 2] * u.z - originU;
      const y = source[from] * v.x + source[from + 1] * v.y + source[from + 2] * v.z - originV;
      const turn = a * x + b * y;
      aa += weight * a * a;
      ab += weight * a * b;
      bb += weight * b * b;
      am += weight * a * turn;
      bm += weight * b * turn;
      mm += weight * turn * turn;
      rr += weight * (a * a + b * b) * (x * x + y * y);
    }
  }
  const determinant = aa * bb - ab * ab;
  if (!(determinant > 1e-6 * (aa + bb) ** 2)) return { centre: centroid, twist: 1 };
  const [x, y] = [(am * bb - bm * ab) / determinant, (bm * aa - am * ab) / determinant];
  return { centre: centroid.clone().addScaledVector(u, x).addScaledVector(v, y), twist: (mm - x * am - y * bm) / rr };
}

function cutAcross(
  positions: Float32Array,
  triangles: Uint32Array,
  { normals }: Facets,
  [direction, u, v]: Vector3[],
  centre: Vector3,
): Omit<Profile, 'isRound'> {
  const placed = new Float64Array(positions.length);
  const point = new Vector3();
  let [low, high, radius] = [Infinity, -Infinity, 0];
  for (let at = 0; at < positions.length; at += 3) {
    point.fromArray(positions, at).sub(centre);
    placed[at] = point.dot(u);
    placed[at + 1] = point.dot(v);
    placed[at + 2] = point.dot(direction);
    low = Math.min(low, placed[at + 2]);
    high = Math.max(high, placed[at + 2]);
    radius = Math.max(radius, Math.sqrt(placed[at] ** 2 + placed[at + 1] ** 2));
  }
  const step = (high - low) / STATIONS;
  const sections = Array.from({ length: STATIONS }, () => new Section());
  const ends = new Float64Array(4);
  for (let at = 0; at < triangles.length && step > 0; at += 3) {
    const a = placed[3 * triangles[at] + 2];
    const b = placed[3 * triangles[at + 1] + 2];
    const c = placed[3 * triangles[at + 2] + 2];
    const last = Math.min(STATIONS - 1, (Math.max(a, b, c) - low) / step - 0.5);
    for (let station = Math.ceil((Math.min(a, b, c) - low) / step - 0.5); station <= last; station++) {
      if (!crossTriangle(placed, triangles, at, low + (station + 0.5) * step, ends)) continue;
      point.fromArray(normals, at);
      sections[station].add(ends, point.dot(u), point.dot(v));
    }
  }
  return {
    point: centre.clone().addScaledVector(direction, (low + high) / 2),
    direction,
    length: high - low,
    radius,
    stations: sections.map((section) => section.station()),
  };
}
