import {
  type AnimationClip,
  BufferAttribute,
  type BufferGeometry,
  type InstancedMesh,
  type Light,
  type LineSegments,
  type Mesh,
  type Object3D,
  type SkinnedMesh,
  Triangle,
  type Vector3,
} from 'three';
import { grouped } from '../../mesh/grouped.js';
import { checkLimit, damaged, Fault } from '../../spec/faults.js';
import { DEFAULT_CREASE_ANGLE_DEG } from '../../spec/lines.js';
import { trackTarget } from '../animation/tracks.js';
import { storedTriangles, trianglesOf } from '../describe.js';
import type { Model } from '../model.js';
import type { Content, Reading } from '../reading.js';
import { settleBlending } from './blending.js';
import { dropNonFinite, makeUpForCentre, narrowPositions } from './coordinates.js';
import { settleCulling } from './culling/culling.js';
import { hideCoarseLevels } from './detail-levels.js';
import { shareEqualGeometries } from './equal-geometries.js';
import { ensureUsableNormals } from './usable-normals.js';

/** Brings what any reader gave to all that `Model` promises. */
export async function finishModel({ root, clips = [], ...facts }: Content, reading: Reading): Promise<Model> {
  shareEqualGeometries(root);
  const drawn: Mesh[] = [];
  root.traverse((object) => {
    if ((object as Mesh).geometry) drawn.push(object as Mesh);
  });
  const users = grouped(drawn, ({ geometry }) => geometry);
  checkSize(root, users);
  root.updateMatrixWorld(true);
  hideCoarseLevels(root, reading);
  const culled = settleCulling(root);

  const { normals = true, creaseAngleDeg = DEFAULT_CREASE_ANGLE_DEG, signal } = reading.options;
  const centres = new Map<Mesh, Vector3>();
  let dropped = 0;
  for (const [geometry, objects] of users) {
    signal?.throwIfAborted();
    const { isMesh } = objects[0];
    dropped += dropNonFinite(geometry, isMesh ? 3 : (objects[0] as Object3D as LineSegments).isLine ? 2 : 1);
    const isPlacedOnGpu = objects.some((o) => (o as SkinnedMesh).isSkinnedMesh || (o as InstancedMesh).isInstancedMesh);
    const centre = narrowPositions(geometry, !isPlacedOnGpu);
    if (centre) for (const object of objects) centres.set(object, centre);
    if (isMesh && normals) ensureUsableNormals(geometry, creaseAngleDeg, culled.has(geometry));
    if (geometry.index?.array instanceof Uint32Array && geometry.attributes.position.count < 0xffff) {
      geometry.setIndex(new BufferAttribute(new Uint16Array(geometry.index.array), 1));
    }
  }
  if (dropped > 0) reading.warn(`has coordinates that are not numbers; faces left out for that: ${dropped}`);
  checkHasShape(drawn, dropped, reading.omissions);
  for (const omission of reading.omissions) reading.warn(omission);
  placeRecentred(centres, clips);
  await settleBlending(users);
  for (const object of drawn) if (object.isMesh && trianglesOf(object) === 0) object.removeFromParent();
  root.name = reading.name;
  root.updateMatrixWorld(true);
  const uuids = new Set<string>();
  root.traverse((object) => {
    uuids.add(object.uuid);
    if (!placingNumbers(object).every(areFinite))
      throw damaged(`the place of ${object.name || 'an object'} is not a number`);
  });
  for (const clip of clips) {
    clip.tracks = clip.tracks.filter((track) => uuids.has(trackTarget(track).uuid));
    if (!clip.tracks.every(({ times, values }) => areFinite(times) && areFinite(values))) {
      throw damaged(`the clip ${clip.name} has keys that are not numbers`);
    }
  }
  return { name: reading.name, root, clips, ...facts, warnings: [...reading.warnings] };
}

function areFinite(numbers: Iterable<number>): boolean {
  for (const number of numbers) if (!Number.isFinite(number)) return false;
  return true;
}

/** All that puts an object's vertices where they are drawn. */
function placingNumbers(object: Object3D): Iterable<number>[] {
  const { matrixWorld, instanceMatrix, skeleton, geometry } = object as InstancedMesh & SkinnedMesh;
  const attributes = [instanceMatrix, geometry?.attributes.skinWeight, ...(geometry?.morphAttributes.position ?? [])];
  return [
    ...[matrixWorld, ...(skeleton?.boneInverses ?? [])].map(({ elements }) => elements),
    ...attributes.flatMap((attribute) => (attribute ? [attribute.array] : [])),
  ];
}

function checkSize(root: Object3D, users: Map<BufferGeometry, Mesh[]>): void {
  const counts = { triangles: 0, drawnTriangles: 0, instances: 0, lights: 0 };
  for (const [geometry, objects] of users) {
    if (objects[0].isMesh) counts.triangles += storedTriangles(geometry);
  }
  root.traverse((object) => {
    counts.drawnTriangles += trianglesOf(object);
    if ((object as Mesh).isMesh) counts.instances += (object as InstancedMesh).count ?? 1;
    if ((object as Light).isLight) counts.lights++;
  });
  for (const [limit, count] of Object.entries(counts)) checkLimit(limit as keyof typeof counts, count);
}

function checkHasShape(objects: Mesh[], dropped: number, omissions: string[]): void {
  const meshes = objects.filter((object) => trianglesOf(object) > 0);
  if (meshes.some(({ geometry }) => hasExtent(geometry))) return;
  if (objects.some((object) => (object as Object3D as LineSegments).isLine && drawsSomething(object.geometry))) return;
  if (meshes.length > 0) throw new Fault('has no triangles with any area, so there is nothing to draw');
  if (dropped > 0) throw damaged('its coordinates are not numbers');
  if (omissions.length > 0) throw new Fault(`has no triangles; it ${omissions[0]}; export it as a mesh`);
  const others = objects.some((object) => !object.isMesh) ? ', only points' : '';
  throw new Fault(`has no triangles${others}; export it as a mesh or a solid`);
}

function drawsSomething({ index, attributes }: BufferGeometry): boolean {
  return (index ?? attributes.position).count > 0;
}

function hasExtent(geometry: BufferGeometry): boolean {
  const { index, attributes } = geometry;
  const triangle = new Triangle();
  const vertexAt = (corner: number): number => (index ? index.getX(corner) : corner);
  for (let first = 0; first < 3 * storedTriangles(geometry); first += 3) {
    triangle.setFromAttributeAndIndices(attributes.position, vertexAt(first), vertexAt(first + 1), vertexAt(first + 2));
    if (triangle.getArea() > 0) return true;
  }
  return false;
}

function placeRecentred(centres: Map<Mesh, Vector3>, clips: AnimationClip[]): void {
  const moves = clips.flatMap(({ tracks }) => tracks).filter((track) => !track.name.includes('.morph'));
  const moved = new Set(moves.map((track) => trackTarget(track).uuid));
  const holders = new Map<string, string>();
  for (const [object, centre] of centres) {
    const holder = makeUpForCentre(object, centre, moved.has(object.uuid));
    if (holder) holders.set(object.uuid, holder.uuid);
  }
  for (const track of moves) {
    const { uuid, property } = trackTarget(track);
    track.name = `${holders.get(uuid) ?? uuid}.${property}`;
  }
}
