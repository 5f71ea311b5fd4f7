import {
  type BatchedMesh,
  Box3,
  type BufferGeometry,
  type InstancedMesh,
  Matrix4,
  type Mesh,
  type SkinnedMesh,
  Vector3,
} from 'three';
import { versionOf } from '../read-attribute.js';

interface Remembered<T> {
  stamp: string;
  value: T;
}

const boxes = new WeakMap<object, Remembered<Box3>>();
const boneBoxes = new WeakMap<object, Remembered<Box3[]>>();

/** A box in the mesh's own space that holds it in its present pose. It is not to be changed. */
export function posedBounds(mesh: Mesh): Box3 {
  if ((mesh as SkinnedMesh).isSkinnedMesh && (mesh as SkinnedMesh).skeleton) return skinBounds(mesh as SkinnedMesh);
  const { geometry } = mesh;
  const own = remember(boxes, geometry, stampOf(geometry), () => boundsOf(geometry));
  if ((mesh as BatchedMesh).isBatchedMesh) return boundsOf(mesh as BatchedMesh);
  if (!(mesh as InstancedMesh).isInstancedMesh) return own;
  const { count, instanceMatrix } = mesh as InstancedMesh;
  const stamp = `${stampOf(geometry)} ${count} ${instanceMatrix.version}`;
  return remember(boxes, mesh, stamp, () => boundsOf(mesh as InstancedMesh));
}

function boundsOf(owner: BufferGeometry | InstancedMesh | BatchedMesh): Box3 {
  owner.computeBoundingBox();
  return (owner.boundingBox as Box3).clone();
}

/** A vertex lies among the places to which its bones take it, so a box for each bone spares posing every vertex. */
function skinBounds({ geometry, skeleton, bindMatrix, bindMatrixInverse }: SkinnedMesh): Box3 {
  const bounds = new Box3();
  const move = new Matrix4();
  remember(boneBoxes, geometry, stampOf(geometry), () => boxOfEachBone(geometry)).forEach((box, index) => {
    const bone = skeleton.bones[index];
    if (!bone) return;
    move.copy(bindMatrixInverse).multiply(bone.matrixWorld).multiply(skeleton.boneInverses[index]).multiply(bindMatrix);
    bounds.union(box.clone().applyMatrix4(move));
  });
  return bounds;
}

/** Sparse. Each box is widened by as much as morphs can widen the whole mesh. */
function boxOfEachBone(geometry: BufferGeometry): Box3[] {
  const { position, skinIndex, skinWeight } = geometry.attributes;
  const result: Box3[] = [];
  const unmorphed = new Box3();
  const point = new Vector3();
  for (let vertex = 0; vertex < (skinIndex?.count ?? 0); vertex++) {
    unmorphed.expandByPoint(point.fromBufferAttribute(position, vertex));
    for (let slot = 0; slot < skinIndex.itemSize; slot++) {
      if (skinWeight.getComponent(vertex, slot) === 0) continue;
      const bone = skinIndex.getComponent(vertex, slot);
      result[bone] = (result[bone] ?? new Box3()).expandByPoint(point);
    }
  }
  const morphed = boundsOf(geometry);
  const growth = morphed.max.sub(unmorphed.max).max(unmorphed.min.sub(morphed.min));
  return result.map((box) => box.expandByVector(growth));
}

function stampOf({ id, attributes: { position } }: BufferGeometry): string {
  return `${id} ${position?.count} ${position && versionOf(position)}`;
}

function remember<T>(memory: WeakMap<object, Remembered<T>>, key: object, stamp: string, compute: () => T): T {
  const known = memory.get(key);
  if (known?.stamp === stamp) return known.value;
  const value = compute();
  memory.set(key, { stamp, value });
  return value;
}
