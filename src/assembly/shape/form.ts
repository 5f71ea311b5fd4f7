import { Box3, type BufferGeometry, type Matrix4, Vector3 } from 'three';
import { BORDER } from '../../mesh/topology/half-edges.js';
import { topologyOf } from '../../mesh/topology/topology.js';
import { type Facets, facetsOf, flatsOf, frameOf } from './facets.js';
import { type Profile, profileOf } from './profile.js';

/** What holds of a mesh wherever it is placed, in its own space. Copies of a part share one. */
export interface Form {
  positions: Float32Array;
  triangles: Uint32Array;
  twins: Int32Array;
  box: Box3;
  area: number;
  centroid: Vector3;
  /** From the centroid to its furthest point. Unlike the box, this is the same however the mesh was turned. */
  radius: number;
  /** Whether it has an inside. A sheet has none. */
  isSolid: boolean;
  /** Twice the volume over the area, which is a plate's thickness. Infinity for a sheet. */
  thickness: number;
  /** How far its facets lie from the curved surfaces that they stand for. */
  sag: number;
  /** Three perpendicular axes, square to its largest flat faces. */
  frame: Vector3[];
  /** Set when it is much the same all round an axis. */
  profile?: Profile;
}

/** Facets that meet at less than about 33° stand for one curved surface. */
const SMOOTH_COSINE = 0.84;
/** A surface with a few cracks still has an inside: these are the most border edges, and the most open area. */
const MOST_BORDER = 0.08;
const MOST_OPENING = 0.03;

const forms = new WeakMap<object, Form>();

/** `stretch` is for a placement that changes the shape. It is applied to a copy. */
export function formOf(geometry: BufferGeometry, stretch?: Matrix4): Form {
  const topology = topologyOf(geometry);
  const { positions, triangles, twins } = topology;
  if (stretch) return measure(stretched(positions, stretch), triangles, twins);
  const form = forms.get(topology) ?? measure(positions, triangles, twins);
  forms.set(topology, form);
  return form;
}

function stretched(positions: Float32Array, stretch: Matrix4): Float32Array {
  const [copy, point] = [new Float32Array(positions.length), new Vector3()];
  for (let at = 0; at < copy.length; at += 3) point.fromArray(positions, at).applyMatrix4(stretch).toArray(copy, at);
  return copy;
}

function measure(positions: Float32Array, triangles: Uint32Array, twins: Int32Array): Form {
  const facets = facetsOf(positions, triangles);
  const { area, centroid, volume, opening } = facets;
  let borders = 0;
  for (let edge = 0; edge < twins.length; edge++) if (twins[edge] === BORDER) borders++;
  const isSolid = volume > 0 && borders <= MOST_BORDER * twins.length && opening <= MOST_OPENING * area;
  const flats = flatsOf(facets);
  const profile = profileOf(positions, triangles, facets, flats);
  return {
    positions,
    triangles,
    twins,
    box: triangles.length > 0 ? new Box3().setFromArray(positions) : new Box3(new Vector3(), new Vector3()),
    area,
    centroid,
    radius: radiusOf(positions, centroid),
    isSolid,
    thickness: isSolid ? (2 * volume) / area : Infinity,
    sag: sagOf(positions, triangles, twins, facets),
    frame: frameOf(profile?.isRound ? [profile.direction, ...flats] : flats),
    profile,
  };
}

function radiusOf(positions: Float32Array, centroid: Vector3): number {
  const point = new Vector3();
  let most = 0;
  for (let at = 0; at < positions.length; at += 3)
    most = Math.max(most, point.fromArray(positions, at).distanceToSquared(centroid));
  return Math.sqrt(most);
}

/** A chord of width w that turns by θ lies wθ / 8 from its arc. This is the root mean square, by area. */
function sagOf(positions: Float32Array, triangles: Uint32Array, twins: Int32Array, { normals, areas }: Facets): number {
  let [sum, weight] = [0, 0];
  for (let edge = 0; edge < twins.length; edge++) {
    if (twins[edge] < edge) continue;
    const own = Math.floor(edge / 3);
    const other = Math.floor(twins[edge] / 3);
    const cosine =
      normals[3 * own] * normals[3 * other] +
      normals[3 * own + 1] * normals[3 * other + 1] +
      normals[3 * own + 2] * normals[3 * other + 2];
    if (cosine < SMOOTH_COSINE || cosine > 0.9999) continue;
    const from = 3 * triangles[edge];
    const to = 3 * triangles[twins[edge]];
    const squareLength =
      (positions[to] - positions[from]) ** 2 +
      (positions[to + 1] - positions[from + 1]) ** 2 +
      (positions[to + 2] - positions[from + 2]) ** 2;
    if (squareLength === 0) continue;
    // The narrower one, since the other may be a flat face that the curve runs into.
    const area = Math.min(areas[own], areas[other]);
    sum += (area * ((4 * area * area) / squareLength) * 2 * (1 - cosine)) / 64;
    weight += area;
  }
  return weight > 0 ? Math.sqrt(sum / weight) : 0;
}
