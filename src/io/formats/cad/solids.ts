import { Color, Group, Matrix4, type Mesh, type Object3D, Vector3 } from 'three';
import { CAD_FACE } from '../../../mesh/attributes.js';
import { measureFaces } from '../../../mesh/fields/normals.js';
import { surfaceNormals } from '../../../mesh/fields/surface-normals.js';
import { once } from '../../../spec/once.js';
import { surfaceMaterial } from '../../objects/materials.js';
import { nodeObject, placeBy } from '../../objects/placing.js';
import { polygonMesh } from '../../objects/polygon-mesh.js';
import type { Reading } from '../../reading.js';

export interface CadColor {
  /** Linear RGB. */
  color?: number[];
  opacity?: number;
}

/** A solid or a sheet, in the axes of the whole file. Its triangles come face by face. */
export interface Body {
  name: string;
  look: CadColor;
  positions: number[];
  corners: number[];
  faces: { triangleCount: number; look: CadColor }[];
}

export interface CadNode {
  name: string;
  bodies: Body[];
  children: CadNode[];
  /** Whether its bodies together are one part; otherwise each is. */
  isOnePart?: boolean;
}

/** Copies of a part agree to within this many millimetres. */
const COPY_TOLERANCE_MM = 1e-5;
const MOST_ORIGINALS_TRIED = 8;

export function buildSolids(nodes: CadNode[], reading: Reading): Object3D {
  const parts = new PartMaker();
  function build({ name, bodies, children, isOnePart }: CadNode, outerName: string): Object3D {
    const ownName = name || outerName;
    const drawn =
      bodies.length === 1 || (isOnePart && bodies.length > 0)
        ? [parts.make(name || bodies[0].name || outerName, bodies)]
        : bodies.map((body, place) => parts.make(body.name || `${ownName} ${place + 1}`, [body]));
    const object = nodeObject(ownName, drawn, children.length > 0);
    for (const child of children) object.add(build(child, ownName));
    return object;
  }
  const root = new Group();
  for (const node of nodes) root.add(build(node, reading.name));
  if (parts.lostFaces > 0)
    reading.warn(`has faces that could not be tessellated, and are left out: ${parts.lostFaces}`);
  return root;
}

interface Original {
  mesh: Mesh;
  positions: Float64Array;
  corners: Uint32Array;
  /** The first corner of its largest triangle, by which copies are lined up. */
  anchor: number;
}

/** Makes meshes of bodies. OpenCascade writes out every instance of a part in full; here they share a geometry again. */
class PartMaker {
  lostFaces = 0;
  readonly #originals = once((_likeness: string): Original[] => []);
  readonly #material = once((key: string) => {
    const { color, opacity }: CadColor = JSON.parse(key);
    return surfaceMaterial({ color: color && new Color().fromArray(color), opacity });
  });

  make(name: string, bodies: Body[]): Mesh {
    const { positions, corners } = joined(bodies);
    const faces = bodies.flatMap((body) =>
      body.faces.map((face) => ({ ...face, key: keyOf({ ...body.look, ...face.look }) })),
    );
    const keys = [...new Set(faces.map(({ key }) => key))];
    const slots = faces.map(({ key }) => keys.indexOf(key));
    const originals = this.#originals(JSON.stringify([name, positions.length, corners.length, keys, slots]));
    for (const original of originals.slice(-MOST_ORIGINALS_TRIED)) {
      const motion = motionBetween(original, positions, corners);
      if (!motion) continue;
      const copy = original.mesh.clone();
      placeBy(copy, motion);
      return copy;
    }

    const faceOfVertex = new Float32Array(positions.length / 3);
    const materials = new Int32Array(corners.length / 3);
    let first = 0;
    for (const [face, { triangleCount }] of faces.entries()) {
      if (triangleCount === 0) this.lostFaces++;
      materials.fill(slots[face], first, first + triangleCount);
      for (let corner = 3 * first; corner < 3 * (first + triangleCount); corner++) faceOfVertex[corners[corner]] = face;
      first += triangleCount;
    }
    const attributes = {
      normal: { itemSize: 3, values: surfaceNormals(positions, corners) },
      [CAD_FACE]: { itemSize: 1, values: faceOfVertex },
    };
    const mesh = polygonMesh(name, { positions, corners, materials, attributes }, (slot) => this.#material(keys[slot]));
    const { areas } = measureFaces(positions, corners);
    const anchor = 3 * areas.reduce((largest, area, triangle) => (area > areas[largest] ? triangle : largest), 0);
    originals.push({ mesh, positions, corners, anchor });
    return mesh;
  }
}

/** Rounded, so that OpenCascade's reading of a colour and ours are one material. */
function keyOf({ color, opacity }: CadColor): string {
  return JSON.stringify({ color: color?.map((channel) => Number(channel.toFixed(4))), opacity });
}

function joined(bodies: Body[]): { positions: Float64Array; corners: Uint32Array } {
  const positions = new Float64Array(bodies.reduce((sum, body) => sum + body.positions.length, 0));
  const corners = new Uint32Array(bodies.reduce((sum, body) => sum + body.corners.length, 0));
  let [vertexCount, cornerCount] = [0, 0];
  for (const body of bodies) {
    positions.set(body.positions, 3 * vertexCount);
    for (const vertex of body.corners) corners[cornerCount++] = vertexCount + vertex;
    vertexCount += body.positions.length / 3;
  }
  return { positions, corners };
}

/** The turn and shift that lays an original exactly on these triangles, if there is one. */
function motionBetween(original: Original, positions: Float64Array, corners: Uint32Array): Matrix4 | undefined {
  if (corners.length === 0 || corners.some((vertex, corner) => vertex !== original.corners[corner])) return undefined;
  const frameIn = (points: Float64Array): Matrix4 => {
    const [origin, x, y] = [0, 1, 2].map((place) =>
      new Vector3().fromArray(points, 3 * corners[original.anchor + place]),
    );
    const z = new Vector3().crossVectors(x.sub(origin).normalize(), y.sub(origin)).normalize();
    return new Matrix4().makeBasis(x, y.crossVectors(z, x), z).setPosition(origin);
  };
  const motion = frameIn(positions).multiply(frameIn(original.positions).invert());
  const [moved, wanted] = [new Vector3(), new Vector3()];
  for (let at = 0; at < positions.length; at += 3) {
    const miss = moved
      .fromArray(original.positions, at)
      .applyMatrix4(motion)
      .distanceTo(wanted.fromArray(positions, at));
    if (!(miss < COPY_TOLERANCE_MM)) return undefined;
  }
  return motion;
}
