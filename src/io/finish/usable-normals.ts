import { BufferAttribute, type BufferGeometry, type TypedArray } from 'three';
import { measureFaces, smoothNormals } from '../../mesh/fields/normals.js';
import { cornersOf } from '../../mesh/read-attribute.js';
import { closeCracks } from '../../mesh/repair/cracks.js';
import { crackTolerance } from '../../mesh/repair/repair.js';
import { BORDER, nextCorner, pairHalfEdges, previousCorner } from '../../mesh/topology/half-edges.js';
import { type WeldedMesh, weld } from '../../mesh/topology/weld.js';

/** Bounds the search among the copies of a vertex; past it, a vertex is merely stored again. */
const MOST_COPIES_TRIED = 8;

/** Gives every corner a unit normal on the side that its triangle faces, keeping those of the file that are sound. */
export function ensureUsableNormals(geometry: BufferGeometry, creaseAngleDeg: number, keepsWinding = false): void {
  const positions = geometry.attributes.position.array as Float32Array;
  const given = geometry.attributes.normal?.array as Float32Array | undefined;
  const index = cornersOf(geometry);
  if (given) {
    const isWhole = normalize(given);
    if (!keepsWinding) agreeWithWinding(positions, index, given);
    geometry.setIndex(new BufferAttribute(index, 1));
    if (isWhole) return;
  }
  if (!given) geometry.userData.hasMadeNormals = true;
  const welded = weldAcrossCracks(positions, index);
  const normals = smoothNormals(welded.positions, welded.triangles, creaseAngleDeg);
  for (let corner = 0; given && corner < index.length; corner++) {
    const at = 3 * index[corner];
    if (given[at] || given[at + 1] || given[at + 2]) normals.set(given.subarray(at, at + 3), 3 * corner);
  }
  geometry.deleteAttribute('normal');
  const hasOnlyPositions = Object.keys(geometry.attributes).length === 1 && !geometry.morphAttributes.position;
  if (hasOnlyPositions) geometry.setAttribute('position', new BufferAttribute(welded.positions, 3));
  splitVertices(geometry, hasOnlyPositions ? welded.triangles : index, normals);
}

/** Keeps every triangle in its place, unlike `repair`, so that each corner can be given a normal. */
function weldAcrossCracks(positions: Float32Array, index: Uint32Array): WeldedMesh {
  const welded = weld(positions, index, 0);
  const { triangles } = welded;
  const twins = pairHalfEdges(triangles, welded.sourceVertices.length);
  // The side of a crack may be paired with a double of its own triangle, or with one of no area.
  const facing = (edge: number): number => triangles[previousCorner(edge)];
  const isOpen = (edge: number, twin: number): boolean =>
    twin < 0 ||
    facing(twin) === facing(edge) ||
    facing(twin) === triangles[twin] ||
    facing(twin) === triangles[nextCorner(twin)];
  for (let edge = 0; edge < twins.length; edge++) if (isOpen(edge, twins[edge])) twins[edge] = BORDER;
  if (twins.includes(BORDER)) closeCracks(welded, twins, crackTolerance(welded.positions));
  return welded;
}

/** Normals with no direction become zero; false if there were any. */
function normalize(normals: Float32Array): boolean {
  let isWhole = true;
  for (let at = 0; at < normals.length; at += 3) {
    const length = Math.sqrt(normals[at] ** 2 + normals[at + 1] ** 2 + normals[at + 2] ** 2);
    const isSound = length > 0 && length < Number.POSITIVE_INFINITY;
    for (let axis = 0; axis < 3; axis++) normals[at + axis] = isSound ? normals[at + axis] / length : 0;
    isWhole &&= isSound;
  }
  return isWhole;
}

/** Where most triangles oppose their normals, the normals are turned; the triangles that still do are rewound. */
function agreeWithWinding(positions: Float32Array, index: Uint32Array, normals: Float32Array): void {
  const faces = measureFaces(positions, index);
  const votes = new Int8Array(index.length / 3);
  let balance = 0;
  for (let corner = 0; corner < index.length; corner++) {
    const triangle = (corner / 3) | 0;
    if (faces.areas[triangle] === 0) continue;
    let cos = 0;
    for (let axis = 0; axis < 3; axis++) cos += normals[3 * index[corner] + axis] * faces.normals[3 * triangle + axis];
    votes[triangle] += Math.sign(cos);
    balance += Math.sign(cos);
  }
  if (balance < 0) for (let at = 0; at < normals.length; at++) normals[at] = -normals[at];
  const opposed = balance < 0 ? 3 : -3;
  for (let triangle = 0; triangle < votes.length; triangle++) {
    if (votes[triangle] === opposed) index.subarray(3 * triangle + 1, 3 * triangle + 3).reverse();
  }
}

/** Stores each vertex once for each normal that its corners have. Overwrites `normals`, which are one a corner. */
function splitVertices(geometry: BufferGeometry, corners: Uint32Array, normals: Float32Array): void {
  const latestCopy = new Int32Array(geometry.attributes.position.count).fill(-1);
  const earlierCopy = new Int32Array(corners.length);
  const originals = new Uint32Array(corners.length);
  const index = new Uint32Array(corners.length);
  let count = 0;
  for (let corner = 0; corner < corners.length; corner++) {
    const x = normals[3 * corner];
    const y = normals[3 * corner + 1];
    const z = normals[3 * corner + 2];
    let copy = latestCopy[corners[corner]];
    for (let tried = 1; copy >= 0; tried++) {
      if (normals[3 * copy] === x && normals[3 * copy + 1] === y && normals[3 * copy + 2] === z) break;
      copy = tried < MOST_COPIES_TRIED ? earlierCopy[copy] : -1;
    }
    if (copy < 0) {
      copy = count++;
      originals[copy] = corners[corner];
      earlierCopy[copy] = latestCopy[corners[corner]];
      latestCopy[corners[corner]] = copy;
      normals[3 * copy] = x;
      normals[3 * copy + 1] = y;
      normals[3 * copy + 2] = z;
    }
    index[corner] = copy;
  }
  const pick = ({ array, itemSize }: { array: TypedArray; itemSize: number }): BufferAttribute => {
    const picked = new (array.constructor as new (length: number) => TypedArray)(itemSize * count);
    for (let copy = 0; copy < count; copy++) {
      for (let axis = 0; axis < itemSize; axis++)
        picked[itemSize * copy + axis] = array[itemSize * originals[copy] + axis];
    }
    return new BufferAttribute(picked, itemSize);
  };
  for (const [name, attribute] of Object.entries(geometry.attributes)) geometry.setAttribute(name, pick(attribute));
  for (const targets of Object.values(geometry.morphAttributes))
    targets.splice(0, targets.length, ...targets.map(pick));
  geometry.setAttribute('normal', new BufferAttribute(normals.slice(0, 3 * count), 3));
  geometry.setIndex(new BufferAttribute(index, 1));
}
