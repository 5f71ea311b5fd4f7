import { Box3, BufferAttribute, BufferGeometry, Matrix4, type Mesh } from 'three';
import { addTo } from '../../mesh/grouped.js';
import { posedBounds } from '../../mesh/measure/posed-bounds.js';
import { poseVertices } from '../../mesh/placements.js';
import { cornersOf, floatsOf, versionOf } from '../../mesh/read-attribute.js';
import { type Bodies, bodiesOf } from '../../mesh/topology/bodies.js';
import { piecesOf } from './pieces.js';
import { type SectionFrame, sideOf } from './planes.js';

/** A closed surface, or several, that a section's planes may pass through. */
export interface Solid {
  /** The same from frame to frame. */
  key: string;
  bodies: Bodies;
  /** The topology's vertices as they are posed. */
  positions: Float32Array;
  frameFromLocal: Matrix4;
  instance?: number;
  /** The meshes that make it, each with its geometry and the number of its first triangle among all. */
  members: { mesh: Mesh; geometry: BufferGeometry; firstTriangle: number }[];
}

/** More open meshes than this in one place are a level's scenery, not the materials of one object. */
const MOST_JOINED = 256;

const boxes = new WeakMap<Float32Array, Box3>();
const joins = new WeakMap<BufferGeometry, { stamp: string; bodies: Bodies; firstTriangles: number[] }>();

/** The box of a mesh in the frame's space. */
export function boxIn({ frameFromWorld }: SectionFrame, mesh: Mesh): Box3 {
  return posedBounds(mesh).clone().applyMatrix4(new Matrix4().multiplyMatrices(frameFromWorld, mesh.matrixWorld));
}

/**
 * The solids of the meshes that the planes cross. Loaders split one solid into a mesh for each material, so open meshes
 * that share a place are tried together, with the help of those in `all`.
 */
export function crossedSolids(frame: SectionFrame, crossed: readonly Mesh[], all: readonly Mesh[]): Solid[] {
  const solids: Solid[] = [];
  const open = new Map<string, Mesh[]>();
  for (const mesh of crossed) {
    if (isRigid(mesh) && isOpen(mesh)) open.set(placeOf(mesh), []);
    else solids.push(...solidsOf(frame, mesh));
  }
  if (open.size === 0) return solids;
  const places = new Set([...crossed].map(({ matrixWorld }) => matrixWorld.elements[12]));
  for (const mesh of all) {
    const mayJoin = places.has(mesh.matrixWorld.elements[12]) && open.has(placeOf(mesh));
    if (mayJoin && isRigid(mesh) && isOpen(mesh)) addTo(open, placeOf(mesh), mesh);
  }
  for (const meshes of open.values()) {
    if (meshes.length > 1 && meshes.length <= MOST_JOINED) solids.push(joined(frame, meshes));
    else for (const mesh of meshes) solids.push(...solidsOf(frame, mesh));
  }
  return solids.filter(({ bodies }) => bodies.solid.includes(1));
}

const placeOf = ({ matrixWorld }: Mesh): string => matrixWorld.elements.join();

const isOpen = ({ geometry }: Mesh): boolean => bodiesOf(geometry).solid.includes(0);

const isRigid = (mesh: Mesh): boolean =>
  !('isInstancedMesh' in mesh || 'isBatchedMesh' in mesh || 'isSkinnedMesh' in mesh || mesh.morphTargetInfluences);

function* solidsOf(frame: SectionFrame, mesh: Mesh): Generator<Solid> {
  // A field of grass has very many instances, and none needs a cap.
  if (!('isBatchedMesh' in mesh) && !bodiesOf(mesh.geometry).solid.includes(1)) return;
  const box = new Box3();
  for (const { geometry, worldFromLocal, instance, posed } of piecesOf(mesh)) {
    const bodies = bodiesOf(geometry);
    const { positions: atRest, sourceVertices } = bodies.topology;
    const positions = posed ? poseVertices(posed, sourceVertices, new Float32Array(3 * sourceVertices.length)) : atRest;
    if (!boxes.has(positions)) boxes.set(positions, new Box3().setFromArray(positions));
    const frameFromLocal = new Matrix4().multiplyMatrices(frame.frameFromWorld, worldFromLocal);
    if (sideOf(box.copy(boxes.get(positions) as Box3).applyMatrix4(frameFromLocal), frame.planes) !== 'crossed')
      continue;
    const members = [{ mesh, geometry, firstTriangle: 0 }];
    yield { key: `${mesh.id} ${instance}`, bodies, positions, frameFromLocal, instance, members };
  }
}

function joined({ frameFromWorld }: SectionFrame, meshes: Mesh[]): Solid {
  const geometries = meshes.map(({ geometry }) => geometry);
  const stamp = geometries.map(({ id, attributes }) => `${id} ${versionOf(attributes.position)}`).join();
  let join = joins.get(geometries[0]);
  if (join?.stamp !== stamp) {
    const corners = geometries.map((geometry) => cornersOf(geometry, geometry.drawRange));
    const soup = new Float32Array(3 * corners.reduce((sum, { length }) => sum + length, 0));
    let length = 0;
    const firstTriangles = geometries.map(({ attributes }, member) => {
      const [first, positions] = [length / 9, floatsOf(attributes.position, 3)];
      for (const vertex of corners[member]) for (let k = 0; k < 3; k++) soup[length++] = positions[3 * vertex + k];
      return first;
    });
    const whole = new BufferGeometry().setAttribute('position', new BufferAttribute(soup, 3));
    join = { stamp, bodies: bodiesOf(whole), firstTriangles };
    joins.set(geometries[0], join);
  }
  const { bodies, firstTriangles } = join;
  return {
    key: `${meshes[0].id} joined`,
    bodies,
    positions: bodies.topology.positions,
    frameFromLocal: new Matrix4().multiplyMatrices(frameFromWorld, meshes[0].matrixWorld),
    members: meshes.map((mesh, at) => ({ mesh, geometry: mesh.geometry, firstTriangle: firstTriangles[at] })),
  };
}
