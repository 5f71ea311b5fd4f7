import { Vector3 } from 'three';
import { TriangleSides } from '../../measure/triangle-sides.js';
import type { WeldedMesh } from '../../topology/weld.js';
import { formAxis, SLANT } from './form-axis.js';
import { addLine, LINE_FLOATS, strongestLine } from './lines.js';

/** What the strokes want at each of a geometry's own vertices. Neither vector's sign means anything. */
export interface DirectionField {
  normals: Float32Array;
  /** Unit vectors in the surface. */
  directions: Float32Array;
  /** The surface that each vertex stands for; 0 where no triangle uses it. */
  areas: Float32Array;
}

/** Faces that meet at a sharper angle than about 50° are hatched each on its own. */
const SMOOTH_COSINE = 0.64;
/** UVs give the direction when they do so on this share of the surface, and neighbouring triangles agree as well. */
const LEAST_MAPPED_SHARE = 0.6;
const LEAST_AGREEMENT = 0.72;
const SECOND_SLANT = new Vector3(0.7, 0.45, -0.35).normalize();

/** `mesh` lies within the unit sphere. */
export function* directionField(
  mesh: WeldedMesh,
  vertexCount: number,
  uvs?: Float32Array,
): Generator<void, DirectionField> {
  const faces = faceVectors(mesh);
  yield;
  const { normals, areas } = smoothNormals(mesh, faces, vertexCount);
  yield;
  const alongUvs = uvs && (yield* linesAlongUvs(mesh, faces, uvs));
  yield;
  const axis = alongUvs ? SLANT : formAxis(mesh, faces);
  const directions = new Float32Array(3 * vertexCount);
  const isDone = new Uint8Array(vertexCount);
  const [normal, direction, fromUvs] = [new Vector3(), new Vector3(), new Vector3()];
  for (let corner = 0; corner < mesh.triangles.length; corner++) {
    const vertex = mesh.sourceCorners[corner];
    if (!(areas[vertex] > 0) || isDone[vertex]) continue;
    isDone[vertex] = 1;
    normal.fromArray(normals, 3 * vertex);
    // Slices across an axis wrap round the form. At their poles they would close into rings, so another takes over.
    direction.crossVectors(normal, Math.abs(normal.dot(axis)) < 0.88 ? axis : SECOND_SLANT);
    if (direction.lengthSq() < 1e-3) direction.crossVectors(normal, SLANT);
    if (alongUvs && strongestLine(alongUvs, mesh.triangles[corner], normal, fromUvs) > 0) direction.copy(fromUvs);
    direction.normalize().toArray(directions, 3 * vertex);
  }
  return { normals, directions, areas };
}

/** Each triangle's unit normal and area; all zero where it has none. */
function faceVectors({ positions, triangles }: WeldedMesh): Float32Array {
  const faces = new Float32Array((4 * triangles.length) / 3);
  const sides = new TriangleSides();
  for (let face = 0; face < triangles.length / 3; face++) {
    const { nx, ny, nz, twiceArea } = sides.read(positions, triangles, face);
    if (!(twiceArea > 1e-18)) continue;
    faces[4 * face] = nx / twiceArea;
    faces[4 * face + 1] = ny / twiceArea;
    faces[4 * face + 2] = nz / twiceArea;
    faces[4 * face + 3] = twiceArea / 2;
  }
  return faces;
}

/** The file's normals may be missing, wrong or split along a UV seam, so these come from the triangles alone. */
function smoothNormals(
  { triangles, sourceCorners, sourceVertices }: WeldedMesh,
  faces: Float32Array,
  vertexCount: number,
): Pick<DirectionField, 'normals' | 'areas'> {
  const normals = new Float32Array(3 * vertexCount);
  const areas = new Float32Array(vertexCount);
  const welded = new Uint32Array(vertexCount);
  const [sum, other] = [new Vector3(), new Vector3()];
  const addEitherWay = (sums: Float32Array, at: number, vector: Vector3, weight: number): void => {
    sum.fromArray(sums, 3 * at);
    sum.addScaledVector(vector, sum.dot(vector) < 0 ? -weight : weight).toArray(sums, 3 * at);
  };
  for (let corner = 0; corner < triangles.length; corner++) {
    const [vertex, face] = [sourceCorners[corner], 4 * Math.floor(corner / 3)];
    addEitherWay(normals, vertex, other.fromArray(faces, face), faces[face + 3]);
    areas[vertex] += faces[face + 3] / 3;
    welded[vertex] = triangles[corner];
  }

  // Coincident vertices fall into groups that face alike. Each group has a leader, and a point's leaders form a list.
  const firstLeader = new Int32Array(sourceVertices.length).fill(-1);
  const nextLeader = new Int32Array(vertexCount);
  const leaders = new Uint32Array(vertexCount);
  const own = new Vector3();
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    if (areas[vertex] === 0) continue;
    own.fromArray(normals, 3 * vertex).normalize();
    let leader = firstLeader[welded[vertex]];
    while (leader >= 0 && Math.abs(own.dot(other.fromArray(normals, 3 * leader).normalize())) < SMOOTH_COSINE) {
      leader = nextLeader[leader];
    }
    if (leader >= 0) addEitherWay(normals, leader, own, 3 * areas[vertex]);
    else {
      nextLeader[vertex] = firstLeader[welded[vertex]];
      firstLeader[welded[vertex]] = leader = vertex;
    }
    leaders[vertex] = leader;
  }
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    if (areas[vertex] === 0) continue;
    own.fromArray(normals, 3 * leaders[vertex]).normalize();
    own.toArray(normals, 3 * vertex);
  }
  return { normals, areas };
}

/** At each welded vertex, the lines along which u grows; or nothing, when the UVs are of no use. */
function* linesAlongUvs(
  mesh: WeldedMesh,
  faces: Float32Array,
  uvs: Float32Array,
): Generator<void, Float32Array | undefined> {
  const { positions, triangles, sourceCorners } = mesh;
  const lines = new Float32Array((LINE_FLOATS * positions.length) / 3);
  const [origin, toB, toC] = [new Vector3(), new Vector3(), new Vector3()];
  let [area, mappedArea] = [0, 0];
  for (let corner = 0; corner < triangles.length; corner += 3) {
    const faceArea = faces[(4 * corner) / 3 + 3];
    area += faceArea;
    const [a, b, c] = [2 * sourceCorners[corner], 2 * sourceCorners[corner + 1], 2 * sourceCorners[corner + 2]];
    const [ub, vb, uc, vc] = [uvs[b] - uvs[a], uvs[b + 1] - uvs[a + 1], uvs[c] - uvs[a], uvs[c + 1] - uvs[a + 1]];
    // A palette's UVs put a whole triangle on one point or one line of the image.
    if (!(faceArea > 0 && Math.abs(ub * vc - uc * vb) > 1e-4 * (ub * ub + vb * vb + uc * uc + vc * vc))) continue;
    mappedArea += faceArea;
    origin.fromArray(positions, 3 * triangles[corner]);
    toB.fromArray(positions, 3 * triangles[corner + 1]).sub(origin);
    toC.fromArray(positions, 3 * triangles[corner + 2]).sub(origin);
    toB.multiplyScalar(vc).addScaledVector(toC, -vb).normalize();
    for (let k = 0; k < 3; k++) addLine(lines, triangles[corner + k], toB, faceArea);
  }
  if (!(mappedArea > LEAST_MAPPED_SHARE * area)) return undefined;
  yield;
  return agreementOf(mesh, faces, lines) > LEAST_AGREEMENT ? lines : undefined;
}

/** 1 when the triangles round each vertex run one way, and near a half when each is turned at random, as in a lightmap. */
function agreementOf({ triangles }: WeldedMesh, faces: Float32Array, lines: Float32Array): number {
  const [normal, direction] = [new Vector3(), new Vector3()];
  let [agreed, area] = [0, 0];
  for (let corner = 0; corner < triangles.length; corner += 3) {
    const face = (4 * corner) / 3;
    if (faces[face + 3] === 0) continue;
    agreed += faces[face + 3] * strongestLine(lines, triangles[corner], normal.fromArray(faces, face), direction);
    area += faces[face + 3];
  }
  return agreed / area;
}
